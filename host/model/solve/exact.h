/* The exact distribution of a policy's outcomes. It is computed on the host, so it can check a
 * kernel's counts. It shares the move lists and the picks with the kernels' tables, and the
 * reference engine is the check on those. */
#ifndef CHIPS_MODEL_SOLVE_EXACT_H
#define CHIPS_MODEL_SOLVE_EXACT_H

#include "base/cache.h"
#include "model/policy/policy.h"

struct exact {
    double *chances; /* By outcome. */
    double mean;
    double mean_rolls; /* Of a game, or of a whole match. A roll that has no move counts too. */
    double deviation;  /* The standard deviation of the score. */
    /* By bit: the chance that it is still set when the game ends. In Chips, that is the chance that
     * the chip stays open. */
    double set_at_end[MAX_CHIPS];
    /* In a match, by seat: the mean score and the clear rate of a game that the seat plays. */
    double seat_means[MAX_SEATS], seat_clear_rates[MAX_SEATS];
};

/* Returns NULL if the game is too large to solve. */
struct exact *exact_create(const struct policy *policy);
void exact_destroy(struct exact *exact);

/* Solves a line-up once, for a game that has tables. The result is shared through the cache, and
 * kept on disk for later runs. Give it back with cache_release(). */
const struct exact *exact_hold(struct cache *cache, const struct rules *rules,
                               const struct lineup *lineup);

/* The two halves of exact_hold(), for other solvers. exact_recall() looks in memory and then on
 * disk. If it returns NULL, the caller must solve and then call exact_keep(), which takes over
 * `exact`, with the time that solving took. */
const struct exact *exact_recall(struct cache *cache, struct digest key);
const struct exact *exact_keep(struct cache *cache, struct digest key, struct exact *exact,
                               size_t outcomes, double seconds);

/* Returns, by position index, the chance that a game passes through the position. The caller frees
 * the array. */
double *exact_visits(const struct policy *policy);

/* The pass under all of these. It fills the chances, `mean_rolls` and `set_at_end`, and saves its
 * progress under `key`. The caller frees the result, which is that of exact_visits() only if it
 * `keeps_visits`. */
double *exact_follow(const struct policy *policy, struct digest key, struct exact *exact,
                     bool keeps_visits);

#endif
