#include "model/match/rules.h"

#include "base/text.h"

#include <math.h>
#include <stdlib.h>

static char *seats_words(json_t *value) {
    char *text = NULL;
    for (size_t i = 0; i < json_array_size(value); i++) {
        json_t *lineup = json_array_get(value, i);
        for (size_t seat = 0; seat < json_array_size(lineup); seat++) {
            char *name = key_words(NULL, json_array_get(lineup, seat));
            text_append(&text, "%s%s", seat ? " v " : i ? ", " : "", name);
            free(name);
        }
    }
    return text;
}

static const char *const SHUT_WORDS[] = {"scores 0, and play goes on", "wins at once"};

static const char *const ROTATE_WORDS[] = {"stays with seat 1", "moves on each round"};

#define AT(member) KEY_AT(struct match_rules, member)

const struct key MATCH_KEYS[] = {
    {"players", KEY_WHOLE, AT(players), .usual = 2, .least = 2, .most = MAX_SEATS,
     .is_always_described = true, .help = "The number of players."},
    {"shut_wins", KEY_BOOLEAN, AT(shut_wins), .usual = true, .is_always_described = true,
     .label = "shutting the box", .choice_words = SHUT_WORDS, .words_fit_labels = true,
     .help = "Whether flipping every chip wins at once. The default is false if the config has a "
             "tournament."},
    {"seats", KEY_NAME, .takes_list = true, .none = "never", .words = seats_words,
     .words_fit_labels = true,
     .help = "The line-ups to play. The default is every order of the strategies."},
    {"rounds", KEY_WHOLE, AT(rounds), .usual = 1, .least = 1, .most = MAX_MATCH_ROUNDS,
     .what = "match.rounds",
     .help = "The rounds to play. With until or out_at it is the most to play, by default 200."},
    {"until", KEY_WHOLE, AT(until), .least = 1, .most = 1e18, .none = "none",
     .label = "until a total of",
     .help = "Stops after the first round in which any total reaches this."},
    {"out_at", KEY_WHOLE, AT(out_at), .least = 1, .most = 1e18, .none = "none",
     .label = "out at a total of",
     .help = "After each round, a player whose total has reached this is out."},
    {"rotate", KEY_BOOLEAN, AT(rotate), .label = "first turn", .choice_words = ROTATE_WORDS,
     .words_fit_labels = true,
     .help = "Whether each round starts one seat later than the one before."},
    {"most_players", .type = KEY_OTHER, .help = "Ignored. The config in results.json has it.",
     .schema = "{'type': 'integer'}"},
    {0}};

json_t *match_describe(const struct match_rules *match) {
    return match->players ? keys_describe(MATCH_KEYS, match) : NULL;
}

void match_encode(const struct match_rules *match, struct bytes *bytes) {
    keys_encode(MATCH_KEYS, match, bytes);
}

void match_decode(struct match_rules *match, struct reader *reader) {
    keys_decode(MATCH_KEYS, match, reader);
}

unsigned match_seats(const struct match_rules *match, const struct rules *rules) {
    return match->players ? match->players : rules->kind->seats;
}

static unsigned most_rounds(const struct match_rules *match) {
    return match_is_tournament(match) ? match->rounds : 1;
}

uint64_t match_limit(const struct match_rules *match, const struct rules *rules) {
    uint64_t limit = match->until ? match->until : match->out_at;
    return limit <= most_rounds(match) * board_top_score(rules) ? limit : 0;
}

uint64_t match_highest_total(const struct match_rules *match, const struct rules *rules) {
    uint64_t top = board_top_score(rules);
    uint64_t limit = match_limit(match, rules);
    uint64_t all = most_rounds(match) * top;
    return limit && limit - 1 + top < all ? limit - 1 + top : all;
}

/* A game scores about a third of the most that it can or, by digits, has half as many digits. Every
 * two chips about halve the chance of a shut box. */
double match_likely_rounds(const struct match_rules *match, const struct rules *rules) {
    if (!match_is_tournament(match))
        return 1;
    double top = (double)board_top_score(rules);
    double limit = (double)match_limit(match, rules);
    double rounds = match->rounds;
    if (limit > 0)
        rounds = fmin(rounds, 1 + limit / (rules->scoring == SCORE_DIGITS ? sqrt(top) : top / 3));
    return match->shut_wins
               ? fmin(rounds, 1 + ldexp(1, (int)rules->chips.count / 2) / match->players)
               : rounds;
}

struct bounds match_described_rounds(const json_t *match) {
    double most = fmax((double)json_integer_value(json_object_get(match, "rounds")), 1);
    bool can_end_early = json_is_true(json_object_get(match, "shut_wins")) ||
                         json_object_get(match, "until") || json_object_get(match, "out_at");
    return (struct bounds){can_end_early ? 1 : most, most};
}

struct outcomes match_outcomes(const struct match_rules *match, const struct game *game) {
    return match->players
               ? (struct outcomes){most_rounds(match) << match->players, NULL, match->players}
               : game_outcomes(game);
}

/* A seat that plays to win has a policy for each score. */
size_t match_size(const struct match_rules *match, const struct rules *rules) {
    double policies =
        !match->players ? 1
                        : match->players * (board_is_small(rules) ? board_count_scores(rules) : 1);
    return (size_t)fmin((double)rules_size(rules) * policies, MOST_RULES_SIZE);
}

const char *match_misfit(const struct match_rules *match, const struct strategy *strategy) {
    if (strategy->plays_to_win && !match->players)
        return "optimal-win plays against others; add a line like 'match: {players: 2}'";
    if (strategy->plays_to_win && match_is_tournament(match))
        return "optimal-win plays a match of one round, since in a tournament it would need a "
               "policy for every set of totals; use 'optimal' or 'optimal-clear'";
    if (strategy->plays_to_win && strategy->ties == TIES_RANDOM)
        return "optimal-win has a policy for every score to beat, and too many to keep all their "
               "tied moves; use 'ties: high' or 'ties: low'";
    return strategy->method == METHOD_LEARNED && match->players
               ? strategy->learning.kind->why_not_match
               : NULL;
}

struct referee referee_begin(const struct match_rules *rules) {
    return (struct referee){rules, .still_in = (1U << rules->players) - 1};
}

/* The first seat in the mask `seats`, going round the table from `seat`. */
static unsigned first_from(const struct referee *referee, unsigned seats, unsigned seat) {
    while (!(seats >> seat % referee->rules->players & 1))
        seat++;
    return seat % referee->rules->players;
}

/* The seats still in whose totals have reached a limit. A limit of 0 is never reached. */
static unsigned reaching(const struct referee *referee, uint64_t limit) {
    unsigned seats = 0;
    for (unsigned seat = 0; limit && seat < MAX_SEATS; seat++)
        seats |= (unsigned)(referee->totals[seat] >= limit) << seat;
    return seats & referee->still_in;
}

static unsigned lowest_of(const struct referee *referee, unsigned seats) {
    uint64_t least = UINT64_MAX;
    for (unsigned seat = 0; seat < MAX_SEATS; seat++)
        if (seats >> seat & 1 && referee->totals[seat] < least)
            least = referee->totals[seat];
    return seats & ~reaching(referee, least + 1);
}

static void end_round(struct referee *referee) {
    const struct match_rules *rules = referee->rules;
    unsigned left = referee->still_in & ~reaching(referee, rules->out_at);
    if (count_bits(left) <= 1 || reaching(referee, rules->until) ||
        referee->round + 1 >= rules->rounds) {
        referee->winners = lowest_of(referee, left ? left : referee->still_in);
        return;
    }
    referee->still_in = left;
    referee->have_played = 0;
    referee->round++;
    referee->seat = first_from(referee, left, rules->rotate ? referee->round : 0);
}

void referee_take_turn(struct referee *referee, uint64_t score) {
    referee->totals[referee->seat] += score;
    referee->have_played |= 1U << referee->seat;
    unsigned waiting = referee->still_in & ~referee->have_played;
    if (referee->rules->shut_wins && !score)
        referee->winners = 1U << referee->seat;
    else if (waiting)
        referee->seat = first_from(referee, waiting, referee->seat);
    else
        end_round(referee);
}
