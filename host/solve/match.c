#include "solve/match.h"

#include "base/memory.h"
#include "game/board.h"
#include "solve/exact.h"
#include "solve/seating.h"

#include <math.h>
#include <string.h>

const char MATCH_LIMIT_TEXT[] =
    "optimal-win has a policy for every score to beat, and here those are past the limit of "
    "4,000,000 positions in a seat or 2^26 positions times rolls in all; use fewer chips or "
    "players, or 'optimal'";

bool match_is_solvable(const struct rules *rules, const struct lineup *lineup) {
    double scores = board_count_scores(rules),
           positions = fmax(board_count_positions(rules, MAX_CHIP_VALUE), scores);
    double most = 0, all = 0;
    for (unsigned seat = 0; seat < rules->players; seat++)
        if (lineup->seats[seat].plays_to_win)
            all += most = positions * (double)standing_count(seat, (size_t)scores);
    return most <= MAX_SEAT_STATES && all * rules_count_rolls(rules) <= MAX_MATCH_SLOTS;
}

/* How one seat's turns end. */
struct turns {
    const struct exact *exact; /* Held, for a seat that does not play to win. */
    const double *chances;
    size_t stride; /* From one standing's chances to the next. */
};

static struct turns hold_turns(const struct match *match, const struct rules *rules,
                               const struct lineup *lineup, unsigned seat) {
    if (match->seats[seat].chances)
        return (struct turns){NULL, match->seats[seat].chances, match->outcomes};
    struct rules turn = match_turn_rules(rules);
    struct lineup alone = lineup_of_turn(lineup, seat);
    const struct exact *exact = exact_hold(match->cache, &turn, &alone);
    return (struct turns){exact, exact->chances, 0};
}

static double chance_above(const double *chances, size_t best, size_t outcomes) {
    double chance = 0;
    for (size_t outcome = best + 1; outcome < outcomes; outcome++)
        chance += chances[outcome];
    return chance;
}

/* Given what each leader can expect in each standing after a seat's turn, the same before it. */
static void step_back(const struct match *match, const struct turns *turns, unsigned seat,
                      double *shares) {
    for (size_t at = 0; at < standing_count(seat, match->outcomes); at++) {
        const double *chances = turns->chances + at * turns->stride;
        size_t best = at % match->outcomes;
        if (best || !match->shut_wins)
            shares[at] = chance_above(chances, best, match->outcomes) * shares[at] +
                         chances[best] * shares[at + match->outcomes];
    }
}

static const struct policy *solve_standing(const struct match *match, const struct rules *turn,
                                           const struct strategy *strategy, const double *shares,
                                           unsigned seat, size_t at) {
    size_t best = seat ? at % match->outcomes : match->outcomes;
    double *gains = NEW_ARRAY(double, match->outcomes);
    memcpy(gains, shares, best * sizeof *gains);
    if (seat)
        gains[best] = shares[at + match->outcomes];
    struct policy *policy = policy_for_gains(turn, strategy, gains);
    struct exact *exact = exact_create(policy);
    memcpy(match->seats[seat].chances + at * match->outcomes, exact->chances,
           match->outcomes * sizeof(double));
    exact_destroy(exact);
    free(gains);
    return policy;
}

static void solve_seat(struct match *match, const struct rules *turn,
                       const struct strategy *strategy, const double *shares, unsigned seat) {
    enum { STATES_WORTH_THREADS = 1 << 17 };
    struct match_seat *own = &match->seats[seat];
    struct effort effort = {.notes = cache_notes(match->cache)};
    atomic_size_t solved = 0;
    own->chances = NEW_ARRAY(double, own->count * match->outcomes);
    effort_begin(&effort);
#pragma omp parallel for schedule(                                                                 \
    dynamic) if (own->count > 1 &&                                                                 \
                 (double)own->count * board_count_positions(turn, MAX_CHIP_VALUE) >=               \
                     STATES_WORTH_THREADS)
    for (size_t at = 0; at < own->count; at++) {
        own->policies[at] = solve_standing(match, turn, strategy, shares, seat, at);
        effort_is_due(&effort, (double)++solved / (double)own->count);
    }
    effort_end(&effort);
}

static void seat_players(struct match *match, const struct rules *rules,
                         const struct lineup *lineup) {
    struct rules turn = match_turn_rules(rules);
    unsigned first_to_win = 0;
    while (first_to_win < match->players && !lineup->seats[first_to_win].plays_to_win)
        first_to_win++;
    double *shares = NEW_ARRAY(double, match->players * match->outcomes);
    for (unsigned leaders = 1; leaders <= match->players; leaders++)
        for (size_t best = 0; best < match->outcomes; best++)
            shares[(leaders - 1) * match->outcomes + best] = 1.0 / leaders;

    for (unsigned seat = match->players; seat--;) {
        struct match_seat *own = &match->seats[seat];
        struct lineup alone = lineup_of_turn(lineup, seat);
        own->count = alone.seats->plays_to_win ? standing_count(seat, match->outcomes) : 1;
        own->policies = NEW_ARRAY(const struct policy *, own->count);
        if (alone.seats->plays_to_win)
            solve_seat(match, &turn, alone.seats, shares, seat);
        else
            own->policies[0] = policy_hold(match->cache, &turn, &alone);
        if (seat > first_to_win) {
            struct turns turns = hold_turns(match, rules, lineup, seat);
            step_back(match, &turns, seat, shares);
            cache_release(match->cache, turns.exact);
        }
    }
    free(shares);
}

static void destroy_match(void *value) {
    struct match *match = value;
    for (struct match_seat *seat = match->seats; seat < match->seats + match->players; seat++) {
        for (size_t i = 0; i < seat->count; i++)
            if (seat->chances)
                policy_destroy((struct policy *)seat->policies[i]);
            else
                cache_release(match->cache, seat->policies[i]);
        free(seat->policies);
        free(seat->chances);
    }
    free(match);
}

const struct match *match_hold(struct cache *cache, const struct rules *rules,
                               const struct lineup *lineup) {
    struct digest key = lineup_key("match", rules, lineup);
    struct match *match = cache_hold(cache, key);
    if (match)
        return match;
    struct rules turn = match_turn_rules(rules);
    struct game *game = game_create(&turn);
    match = NEW(struct match);
    *match = (struct match){cache, rules->players, rules->shut_wins, .outcomes = game->outcomes};
    game_destroy(game);
    seat_players(match, rules, lineup);
    size_t bytes = 0;
    for (unsigned seat = 0; seat < match->players; seat++)
        bytes += match->seats[seat].count * policy_bytes(*match->seats[seat].policies);
    cache_put(cache, key, match, bytes, destroy_match);
    return match;
}

/* Both arrays have a chance for each best outcome and set of leaders. */
static void step_forward(const struct match *match, const struct turns *turns, unsigned seat,
                         const double *before, double *after) {
    size_t sets = (size_t)1 << match->players, own = (size_t)1 << seat;
    for (size_t at = 0; at < standing_count(seat, match->outcomes); at++) {
        const double *chances = turns->chances + at * turns->stride;
        size_t best = at % match->outcomes;
        bool is_final = match->shut_wins && !best;
        double reached = 0, above = is_final ? 1 : chance_above(chances, best, match->outcomes);
        for (size_t leaders = 1; leaders < own; leaders++) {
            double chance =
                count_bits(leaders) == at / match->outcomes + 1 ? before[best * sets + leaders] : 0;
            after[best * sets + leaders] += chance * above;
            after[best * sets + leaders + own] += is_final ? 0 : chance * chances[best];
            reached += chance;
        }
        for (size_t outcome = 0; reached > 0 && outcome < best; outcome++)
            after[outcome * sets + own] += reached * chances[outcome];
    }
}

double *match_chances(struct cache *cache, const struct rules *rules, const struct lineup *lineup) {
    const struct match *match = match_hold(cache, rules, lineup);
    size_t sets = (size_t)1 << match->players, size = match->outcomes * sets;
    double *standings = NULL, *chances = NEW_ARRAY(double, sets), total = 0;
    for (unsigned seat = 0; !seat || seat < match->players; seat++) {
        struct turns turns = hold_turns(match, rules, lineup, seat);
        double *after = NEW_ARRAY(double, size);
        for (size_t outcome = 0; !seat && outcome < match->outcomes; outcome++)
            after[outcome * sets + 1] = turns.chances[outcome];
        if (seat)
            step_forward(match, &turns, seat, standings, after);
        cache_release(cache, turns.exact);
        free(standings);
        standings = after;
    }
    for (size_t i = 0; i < size; i++)
        chances[i % sets] += standings[i];
    /* Where one outcome is certain, rounding must not suggest that there is any doubt. */
    for (size_t leaders = 0; leaders < sets; leaders++)
        total += chances[leaders];
    for (size_t leaders = 0; leaders < sets; leaders++)
        chances[leaders] /= total;
    free(standings);
    cache_release(cache, match);
    return chances;
}
