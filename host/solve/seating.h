/* From strategies to a policy, solving the game for those that need that. */
#ifndef CHIPS_SOLVE_SEATING_H
#define CHIPS_SOLVE_SEATING_H

#include "base/cache.h"
#include "policy/policy.h"

/* A learner that has no table yet plays at random, and an opponent that would exploit it plays
 * perfectly instead. */
struct policy *policy_create(const struct rules *rules, const struct lineup *lineup,
                             struct notes *notes);

/* The same, made once and shared. Give it back with cache_release(). */
const struct policy *policy_hold(struct cache *cache, const struct rules *rules,
                                 const struct lineup *lineup);

/* The mean score that the untrained learners could reach against the other seats. */
double policy_best_response(struct cache *cache, const struct rules *rules,
                            const struct lineup *lineup);

#endif
