/* From strategies to a policy, solving the game for those that need that. */
#ifndef CHIPS_SOLVE_SEATING_H
#define CHIPS_SOLVE_SEATING_H

#include "base/cache.h"
#include "policy/policy.h"

/* A learner that has no table yet plays at random, and an opponent that would exploit it plays
 * perfectly instead. */
struct policy *policy_create(const struct rules *rules, const struct lineup *lineup,
                             struct notes *notes);

/* For a solved strategy that has no payoff of its own: best play for these gains by outcome. */
struct policy *policy_for_gains(const struct rules *rules, const struct strategy *strategy,
                                const double *gains);

/* Roughly. */
size_t policy_bytes(const struct policy *policy);

/* As policy_create(), but made once and shared. Give it back with cache_release(). */
const struct policy *policy_hold(struct cache *cache, const struct rules *rules,
                                 const struct lineup *lineup);

/* The mean score that the untrained learners could reach against the other seats. */
double policy_best_response(struct cache *cache, const struct rules *rules,
                            const struct lineup *lineup);

#endif
