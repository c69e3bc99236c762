/* The true distribution of a policy's outcomes. It is worked out from the rules and the players
 * alone, and shares nothing with the tables that the kernels walk. */
#ifndef CHIPS_SOLVE_EXACT_H
#define CHIPS_SOLVE_EXACT_H

#include "base/cache.h"
#include "policy/policy.h"

struct exact {
    double *chances; /* By outcome. */
    double mean;
    double deviation;
    double set_at_end[MAX_CHIPS]; /* By bit of the position: in Chips, the chip is open. */
};

/* NULL if the game has too many positions. */
struct exact *exact_create(const struct policy *policy);
void exact_destroy(struct exact *exact);

/* Made once, shared and noted, for a game that is small enough. A match has only `chances`. Give it
 * back with cache_release().
 */
const struct exact *exact_hold(struct cache *cache, const struct rules *rules,
                               const struct lineup *lineup);

/* By index, the chance that a game passes through it. The caller frees the array. */
double *exact_visits(const struct policy *policy);

#endif
