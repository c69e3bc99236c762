#include "match/exact.h"

#include "base/clock.h"
#include "base/memory.h"
#include "match/players.h"
#include "match/tournament.h"

/* Plays one seat's turn. `before` and `after` hold the chance of each best outcome with each set of
 * leaders, at best * 2^players + leaders. */
static void step_forward(const struct match *match, const struct turn_chances *turns, unsigned seat,
                         const double *before, double *after) {
    size_t sets = (size_t)1 << match->rules.players, own = (size_t)1 << seat;
    for (size_t at = 0; at < standing_count(seat, match->outcomes); at++) {
        const double *chances = turns->chances + at * turns->stride;
        size_t best = at % match->outcomes;
        bool is_final = match->rules.shut_wins && !best;
        double reached = 0, above = is_final ? 1 : match_chance_above(match, chances, best);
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

/* The chance that a seat's turn comes in the standing numbered `at`. `before` is as for
 * step_forward(). */
static double chance_of_playing(const struct match *match, const double *before, size_t at) {
    size_t sets = (size_t)1 << match->rules.players, best = at % match->outcomes;
    double chance = 0;
    for (size_t leaders = 1; (best || !match->rules.shut_wins) && leaders < sets; leaders++)
        chance +=
            count_bits(leaders) == at / match->outcomes + 1 ? before[best * sets + leaders] : 0;
    return chance;
}

/* Sets a seat's figures for one game. A seat that plays to win plays differently in each standing,
 * so its policies are weighted by how often each is played. */
static void describe_seat(const struct match *match, const struct turn_chances *turns,
                          unsigned seat, const double *before, struct exact *exact) {
    const struct game *game = match->seats[seat].policies[0]->game;
    bool varies = seat && turns->stride;
    double played = 0, scores = 0, clears = 0;
    for (size_t at = 0; at < (varies ? standing_count(seat, match->outcomes) : 1); at++) {
        const double *chances = turns->chances + at * turns->stride;
        double weight = varies ? chance_of_playing(match, before, at) : 1;
        for (size_t outcome = 0; outcome < match->outcomes; outcome++)
            scores += weight * chances[outcome] * (double)game->scores[outcome];
        clears += weight * chances[0];
        played += weight;
    }
    exact->seat_means[seat] = scores / played;
    exact->seat_clear_rates[seat] = clears / played;
}

/* The rolls that a seat is expected to make. They count as 0 if its turn never comes. */
static double expected_rolls(const struct match *match, const struct turn_chances *turns,
                             unsigned seat, const double *before) {
    const double *by_standing = match->seats[seat].rolls;
    double rolls = 0;
    for (size_t at = 0; at < standing_count(seat, match->outcomes); at++) {
        double chance = seat ? chance_of_playing(match, before, at) : 1;
        rolls += chance * (by_standing ? by_standing[at] : turns->exact->mean_rolls);
    }
    return rolls;
}

static void solve_one_round(const struct match *match, const struct turn_chances *turns,
                            struct exact *exact) {
    size_t sets = (size_t)1 << match->rules.players, size = match->outcomes * sets;
    double *standings = NEW_ARRAY(double, size);
    for (size_t outcome = 0; outcome < match->outcomes; outcome++)
        standings[outcome * sets + 1] = turns->chances[outcome];
    describe_seat(match, turns, 0, NULL, exact);
    exact->mean_rolls = expected_rolls(match, turns, 0, NULL);
    for (unsigned seat = 1; seat < match->rules.players; seat++) {
        double *after = NEW_ARRAY(double, size);
        describe_seat(match, &turns[seat], seat, standings, exact);
        exact->mean_rolls += expected_rolls(match, &turns[seat], seat, standings);
        step_forward(match, &turns[seat], seat, standings, after);
        free(standings);
        standings = after;
    }
    exact->chances = NEW_ARRAY(double, sets);
    for (size_t i = 0; i < size; i++)
        exact->chances[i % sets] += standings[i];
    free(standings);
}

static void solve_rounds(const struct match *match, const struct turn_chances *turns,
                         struct exact *exact) {
    const struct game *game = match->seats->policies[0]->game;
    const double *games[MAX_SEATS] = {0};
    for (unsigned seat = 0; seat < match->rules.players; seat++) {
        games[seat] = turns[seat].chances;
        exact->seat_means[seat] = turns[seat].exact->mean;
        exact->seat_clear_rates[seat] = turns[seat].chances[0];
    }
    if (!tournament_is_solvable(&match->rules, &game->rules))
        return;
    double mean_turns[MAX_SEATS];
    exact->chances = tournament_solve(&match->rules, game, games, mean_turns);
    /* Whether a turn comes depends only on earlier turns, so the means can be multiplied. */
    for (unsigned seat = 0; seat < match->rules.players; seat++)
        exact->mean_rolls += mean_turns[seat] * turns[seat].exact->mean_rolls;
}

const struct exact *match_exact_hold(struct cache *cache, const struct match_rules *match_rules,
                                     const struct rules *rules, const struct lineup *lineup) {
    if (!match_rules->players)
        return exact_hold(cache, rules, lineup);
    struct digest key = match_key("exact 3", match_rules, rules, lineup);
    const struct exact *known = exact_recall(cache, key);
    if (known)
        return known;
    double began = clock_now();
    const struct match *match = match_hold(cache, match_rules, rules, lineup);
    struct exact *exact = NEW(struct exact);
    struct turn_chances turns[MAX_SEATS] = {0};
    for (unsigned seat = 0; !seat || seat < match_rules->players; seat++)
        turns[seat] = match_hold_turn(match, rules, lineup, seat);
    (match_is_tournament(match_rules) ? solve_rounds : solve_one_round)(match, turns, exact);
    size_t outcomes = exact->chances ? match_outcomes(match_rules, NULL).count : 0;
    for (unsigned seat = 0; seat < match_rules->players; seat++)
        cache_release(cache, turns[seat].exact);
    cache_release(cache, match);

    /* Where one outcome is certain, rounding must not suggest that there is any doubt. */
    double total = 0;
    for (size_t outcome = 0; outcome < outcomes; outcome++)
        total += exact->chances[outcome];
    for (size_t outcome = 0; outcome < outcomes; outcome++)
        exact->chances[outcome] /= total;
    return exact_keep(cache, key, exact, outcomes, clock_now() - began);
}
