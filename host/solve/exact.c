#include "solve/exact.h"

#include "base/memory.h"
#include "solve/players.h"

#include <math.h>

/* Hands a position's chance on to the positions after it, and returns the part that ends there. */
static double spread(const struct policy *policy, position_t position, double *visits,
                     move_t *moves) {
    const struct rolls *rolls = policy_rolls(policy, position);
    double ends = 0;
    EACH_ROLL(roll, rolls) {
        double chance = visits[position] * roll->chance;
        size_t count = chance > 0 ? policy_moves(policy, position, roll, moves) : 0;
        for (size_t move = 0; move < count; move++)
            visits[position ^ moves[move]] += chance / (double)count;
        ends += count ? 0 : chance;
    }
    return ends;
}

static double *follow(const struct policy *policy, struct exact *exact) {
    const struct game *game = policy->game;
    double *visits = NEW_ARRAY(double, game->positions);
    move_t *moves = game_new_moves(game);
    exact->chances = NEW_ARRAY(double, game->outcomes);
    visits[game->start] = 1;
    for (position_t position = game->positions; position--;) {
        if (visits[position] == 0)
            continue;
        double ends = spread(policy, position, visits, moves);
        exact->chances[game->kind->outcome(game, position)] += ends;
        for (position_t bits = position; bits; bits &= bits - 1)
            exact->set_at_end[__builtin_ctzll(bits)] += ends;
    }
    free(moves);
    return visits;
}

struct exact *exact_create(const struct policy *policy) {
    const struct game *game = policy->game;
    if (!game->positions)
        return NULL;
    struct exact *exact = NEW(struct exact);
    free(follow(policy, exact));

    /* Where one outcome is certain, rounding must not suggest that there is any doubt. */
    double total = 0, variance = 0;
    for (unsigned outcome = 0; outcome < game->outcomes; outcome++)
        total += exact->chances[outcome];
    for (unsigned outcome = 0; outcome < game->outcomes; outcome++) {
        exact->chances[outcome] /= total;
        exact->mean += exact->chances[outcome] * (double)game->scores[outcome];
    }
    for (unsigned outcome = 0; outcome < game->outcomes; outcome++) {
        double distance = (double)game->scores[outcome] - exact->mean;
        variance += exact->chances[outcome] * distance * distance;
    }
    exact->deviation = sqrt(variance);
    return exact;
}

void exact_destroy(struct exact *exact) {
    if (exact)
        free(exact->chances);
    free(exact);
}

static void destroy_exact(void *exact) {
    exact_destroy(exact);
}

const struct exact *exact_take(struct cache *cache, const struct rules *rules,
                               const struct lineup *lineup) {
    struct digest key = lineup_key("exact", rules, lineup);
    struct exact *exact = cache_take(cache, key);
    if (exact)
        return exact;
    const struct policy *policy = players_take(cache, rules, lineup);
    exact = exact_create(policy);
    cache_put(cache, key, exact, sizeof *exact + policy->game->outcomes * sizeof(double),
              destroy_exact);
    cache_release(cache, policy);
    return exact;
}

double *exact_visits(const struct policy *policy) {
    struct exact exact = {0};
    double *visits = follow(policy, &exact);
    free(exact.chances);
    return visits;
}
