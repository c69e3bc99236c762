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

/* Solves a line-up once, for a game that has tables. The result is shared through the cache, and
 * kept in a note for later runs. Give it back with cache_release(). */
const struct exact *exact_hold(struct cache *cache, const struct rules *rules,
                               const struct lineup *lineup);

/* The two halves of exact_hold(), for other solvers. If exact_recall() gives NULL, the caller must
 * solve and then call exact_keep(), which takes over `exact`. */
const struct exact *exact_recall(struct cache *cache, struct digest key);
const struct exact *exact_keep(struct cache *cache, struct digest key, struct exact *exact,
                               size_t outcomes);

/* By index, the chance that a game passes through it. The caller frees the array. */
double *exact_visits(const struct policy *policy);

#endif
