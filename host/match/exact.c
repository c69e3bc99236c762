#include "match/exact.h"

#include "base/memory.h"
#include "match/players.h"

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

/* Returns the chance of each set of winners. The caller frees the array. */
static double *chances_of(const struct match *match, const struct rules *rules,
                          const struct lineup *lineup) {
    size_t sets = (size_t)1 << match->rules.players, size = match->outcomes * sets;
    double *standings = NULL, *chances = NEW_ARRAY(double, sets), total = 0;
    for (unsigned seat = 0; !seat || seat < match->rules.players; seat++) {
        struct turn_chances turns = match_hold_turn(match, rules, lineup, seat);
        double *after = NEW_ARRAY(double, size);
        for (size_t outcome = 0; !seat && outcome < match->outcomes; outcome++)
            after[outcome * sets + 1] = turns.chances[outcome];
        if (seat)
            step_forward(match, &turns, seat, standings, after);
        cache_release(match->cache, turns.exact);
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
    return chances;
}

const struct exact *match_exact_hold(struct cache *cache, const struct match_rules *match_rules,
                                     const struct rules *rules, const struct lineup *lineup) {
    if (!match_rules->players)
        return exact_hold(cache, rules, lineup);
    struct digest key = match_key("exact", match_rules, rules, lineup);
    const struct exact *known = exact_recall(cache, key);
    if (known)
        return known;
    const struct match *match = match_hold(cache, match_rules, rules, lineup);
    struct exact *exact = NEW(struct exact);
    exact->chances = chances_of(match, rules, lineup);
    cache_release(cache, match);
    return exact_keep(cache, key, exact, (size_t)1 << match_rules->players);
}
