/* Turns a line-up of strategies into a policy, and solves the game for the strategies that need
 * it. */
#ifndef CHIPS_MODEL_SOLVE_SEATING_H
#define CHIPS_MODEL_SOLVE_SEATING_H

#include "base/cache.h"
#include "model/policy/policy.h"

/* A learner that has no table yet plays at random. An opponent that would exploit such a learner
 * just plays perfectly. */
struct policy *policy_create(const struct rules *rules, const struct lineup *lineup,
                             struct disk_cache *disk_cache);

/* A rough estimate of the memory that a policy takes. */
size_t policy_bytes(const struct policy *policy);

/* As policy_create(), but made once and shared. Give it back with cache_release(). */
const struct policy *policy_hold(struct cache *cache, const struct rules *rules,
                                 const struct lineup *lineup);

/* The mean score if the untrained learners played optimally against the other seats. */
double policy_best_response(struct cache *cache, const struct rules *rules,
                            const struct lineup *lineup);

#endif
