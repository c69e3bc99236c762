#include "match/rules.h"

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

static const char *const SHUT_WORDS[] = {"can be tied", "wins at once"};

#define AT(member) KEY_AT(struct match_rules, member)

const struct key MATCH_KEYS[] = {
    {"players", KEY_WHOLE, AT(players), .usual = 2, .least = 2, .most = MAX_SEATS,
     .is_always_described = true, .help = "The number of players."},
    {"shut_wins", KEY_BOOLEAN, AT(shut_wins), .usual = true, .is_always_described = true,
     .label = "shutting the box", .choice_words = SHUT_WORDS, .words_fit_labels = true,
     .help = "Whether flipping every chip wins at once."},
    {"seats", KEY_OTHER, .takes_list = true, .none = "never", .words = seats_words,
     .words_fit_labels = true,
     .help = "The line-ups to play. The default is every order of the strategies.",
     .shape = "{'type': 'array'}"},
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

#define EIGHT_FROM(n) n, (n) + 1, (n) + 2, (n) + 3, (n) + 4, (n) + 5, (n) + 6, (n) + 7

struct outcomes match_outcomes(const struct match_rules *match, const struct game *game) {
    static const uint64_t SETS[1 << MAX_SEATS] = {EIGHT_FROM(0),  EIGHT_FROM(8),  EIGHT_FROM(16),
                                                  EIGHT_FROM(24), EIGHT_FROM(32), EIGHT_FROM(40),
                                                  EIGHT_FROM(48), EIGHT_FROM(56)};
    return match->players ? (struct outcomes){1U << match->players, SETS} : game_outcomes(game);
}

/* A seat that plays to win has a policy for each score. */
size_t match_size(const struct match_rules *match, const struct rules *rules) {
    double policies =
        !match->players
            ? 1
            : match->players * (board_has_tables(rules) ? board_count_scores(rules) : 1);
    return (size_t)fmin((double)rules_size(rules) * policies, MOST_RULES_SIZE);
}

const char *match_misfit(const struct match_rules *match, const struct strategy *strategy) {
    if (strategy->plays_to_win && !match->players)
        return "optimal-win plays against others; add a line like 'match: {players: 2}'";
    if (strategy->plays_to_win && strategy->ties == TIES_RANDOM)
        return "optimal-win has a policy for every score to beat, and too many to keep all their "
               "tied moves; use 'ties: high' or 'ties: low'";
    return strategy->method == METHOD_LEARNED && match->players
               ? strategy->learning.kind->why_not_match
               : NULL;
}
