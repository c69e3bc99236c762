#include "model/match/players.h"

#include "base/memory.h"
#include "base/thread.h"
#include "model/solve/seating.h"
#include "model/solve/values.h"

#include <math.h>
#include <string.h>

const char MATCH_LIMIT_TEXT[] =
    "optimal-win needs a table of moves for every score to beat, and here those tables would be "
    "past the limit (4,000,000 positions for one player, or 2^26 pairs of a position and a roll in "
    "all); use fewer chips or players, or 'optimal'";

bool match_is_solvable(const struct match_rules *match, const struct rules *rules,
                       const struct lineup *lineup) {
    double scores = board_count_scores(rules);
    double positions = fmax(board_count_positions(rules, MAX_CHIP_VALUE), scores);
    double most = 0;
    double all = 0;
    for (unsigned seat = 0; seat < match->players; seat++)
        if (lineup->seats[seat].plays_to_win)
            all += most = positions * (double)standing_count(seat, (size_t)scores);
    return most <= (double)MAX_SEAT_STATES &&
           all * rules_count_rolls(rules) <= (double)MAX_MATCH_SLOTS;
}

struct turn_chances match_hold_turn(const struct match *match, const struct rules *rules,
                                    const struct lineup *lineup, unsigned seat) {
    if (match->seats[seat].chances)
        return (struct turn_chances){NULL, match->seats[seat].chances, match->outcomes};
    struct lineup alone = lineup_of_turn(lineup, seat);
    const struct exact *exact = exact_hold(match->cache, rules, &alone);
    return (struct turn_chances){exact, exact->chances, 0};
}

double match_chance_above(const struct match *match, const double *chances, size_t best) {
    double chance = 0;
    for (size_t outcome = best + 1; outcome < match->outcomes; outcome++)
        chance += chances[outcome];
    return chance;
}

/* `shares` holds, by standing, the share of the win that each leader can expect after this seat's
 * turn. This replaces it with the share that each can expect before the turn. */
static void step_back(const struct match *match, const struct rules *rules,
                      const struct lineup *lineup, unsigned seat, double *shares) {
    struct turn_chances turns = match_hold_turn(match, rules, lineup, seat);
    for (size_t tied = 0; tied < seat; tied++)
        for (size_t best = match->rules.shut_wins ? 1 : 0; best < match->outcomes; best++) {
            size_t at = tied * match->outcomes + best;
            const double *chances = turns.chances + at * turns.stride;
            shares[at] = match_chance_above(match, chances, best) * shares[at] +
                         chances[best] * shares[at + match->outcomes];
        }
    cache_release(match->cache, turns.exact);
}

/* Solves a seat for the standing numbered `at`. A better score makes the seat the only leader, an
 * equal one adds it to the leaders, and a worse one gains nothing. */
static const struct policy *solve_standing(const struct match *match, const struct rules *rules,
                                           const struct strategy *strategy, const double *shares,
                                           unsigned seat, size_t at) {
    size_t best = seat ? at % match->outcomes : match->outcomes;
    double *gains = NEW_ARRAY(double, match->outcomes);
    memcpy(gains, shares, best * sizeof *gains);
    if (seat)
        gains[best] = shares[at + match->outcomes];
    struct policy *policy = policy_create(rules, &(struct lineup){{*strategy}}, NULL);
    policy->players->values =
        values_solve(policy->game, (struct goal){.gains = gains}, policy->game->start);

    struct exact *exact = exact_create(policy);
    memcpy(match->seats[seat].chances + at * match->outcomes, exact->chances,
           match->outcomes * sizeof(double));
    match->seats[seat].rolls[at] = exact->mean_rolls;
    exact_destroy(exact);
    free(gains);
    return policy;
}

static void solve_seat(struct match *match, const struct rules *rules,
                       const struct strategy *strategy, const double *shares, unsigned seat) {
    enum { STATES_WORTH_THREADS = 1 << 17 };
    struct match_seat *own = &match->seats[seat];
    struct saved_progress progress = {.disk_cache = cache_disk(match->cache)};
    atomic_size_t solved = 0;
    own->chances = NEW_ARRAY(double, own->count * match->outcomes);
    own->rolls = NEW_ARRAY(double, own->count);
    progress_begin(&progress);

    double states = (double)own->count * board_count_positions(rules, MAX_CHIP_VALUE);
    bool is_large = own->count > 1 && states >= (double)STATES_WORTH_THREADS;
#pragma omp parallel for num_threads(team_size(is_large)) schedule(dynamic)
    for (size_t at = 0; at < own->count; at++) {
        own->policies[at] = solve_standing(match, rules, strategy, shares, seat, at);
        progress_is_due(&progress, (double)++solved / (double)own->count);
    }
    progress_end(&progress);
}

/* The shares once the last seat has played. The caller frees them. */
static double *final_shares(const struct match *match) {
    double *shares = NEW_ARRAY(double, match->rules.players * match->outcomes);
    for (unsigned leaders = 1; leaders <= match->rules.players; leaders++)
        for (size_t best = 0; best < match->outcomes; best++)
            shares[(leaders - 1) * match->outcomes + best] = 1.0 / leaders;
    return shares;
}

static void seat_players(struct match *match, const struct rules *rules,
                         const struct lineup *lineup) {
    unsigned first_to_win = 0;
    while (first_to_win < match->rules.players && !lineup->seats[first_to_win].plays_to_win)
        first_to_win++;
    double *shares = final_shares(match);
    for (unsigned seat = match->rules.players; seat--;) {
        struct match_seat *own = &match->seats[seat];
        struct lineup alone = lineup_of_turn(lineup, seat);
        own->count = alone.seats->plays_to_win ? standing_count(seat, match->outcomes) : 1;
        own->policies = NEW_ARRAY(const struct policy *, own->count);
        if (alone.seats->plays_to_win)
            solve_seat(match, rules, alone.seats, shares, seat);
        else
            own->policies[0] = policy_hold(match->cache, rules, &alone);
        if (seat > first_to_win)
            step_back(match, rules, lineup, seat, shares);
    }
    free(shares);
}

static void destroy_match(void *value) {
    struct match *match = value;
    for (struct match_seat *seat = match->seats; seat < match->seats + match->rules.players;
         seat++) {
        for (size_t i = 0; i < seat->count; i++)
            if (seat->chances)
                policy_destroy((struct policy *)seat->policies[i]);
            else
                cache_release(match->cache, seat->policies[i]);
        free(seat->policies);
        free(seat->chances);
        free(seat->rolls);
    }
    free(match);
}

double *match_shares_after(const struct match_rules *match_rules, const struct rules *rules,
                           struct lineup lineup, unsigned seat) {
    struct cache *cache = cache_create(USUAL_CACHE_BYTES);
    for (unsigned earlier = 0; earlier <= seat; earlier++) /* These need not be solved. */
        lineup.seats[earlier] = *strategy_builtin(rules->kind, "fewest");
    const struct match *match = match_hold(cache, match_rules, rules, &lineup);
    double *shares = final_shares(match);
    for (unsigned later = match_rules->players - 1; later > seat; later--)
        step_back(match, rules, &lineup, later, shares);
    cache_release(cache, match);
    cache_destroy(cache);
    return shares;
}

struct digest match_key(const char *what, const struct match_rules *match,
                        const struct rules *rules, const struct lineup *lineup) {
    struct bytes name = {0};
    match_encode(match, &name);
    bytes_put(&name, lineup_key(what, rules, lineup).bytes, sizeof(struct digest));
    return digest_of_bytes(&name);
}

const struct match *match_hold(struct cache *cache, const struct match_rules *match_rules,
                               const struct rules *rules, const struct lineup *lineup) {
    struct digest key = match_key("match", match_rules, rules, lineup);
    struct match *match = cache_hold(cache, key);
    if (match)
        return match;

    struct game *game = game_create(rules);
    match = NEW(struct match);
    *match = (struct match){cache, *match_rules, .outcomes = game->outcomes};
    game_destroy(game);
    seat_players(match, rules, lineup);
    size_t bytes = 0;
    for (unsigned seat = 0; seat < MAX_SEATS && match->seats[seat].policies; seat++)
        bytes += match->seats[seat].count * policy_bytes(*match->seats[seat].policies);
    cache_put(cache, key, match, bytes, destroy_match);
    return match;
}
