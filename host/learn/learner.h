/* A learner proposes a job, takes its counts, and gives a policy, round after round. It sees counts
 * and the rules, and nothing of the solver. All its arithmetic is on integers or in a fixed order,
 * so equal counts give equal policies everywhere. */
#ifndef CHIPS_LEARN_LEARNER_H
#define CHIPS_LEARN_LEARNER_H

#include "base/cache.h"
#include "sim/check.h"
#include "sim/job.h"

/* It points into the learner, and lasts until learner_take(). */
struct proposal {
    struct job job; /* A draft, with no stream yet. */
    size_t counters;
    struct expectation expected; /* Only ever used to accept or refuse counts. */
};

struct learner;

/* For a line-up in which some seat learns. */
struct learner *learner_create(struct cache *cache, const struct rules *rules,
                               const struct lineup *lineup);
void learner_destroy(struct learner *learner);

struct proposal learner_propose(struct learner *learner);

/* Ends a round, and returns how many decisions it changed. */
uint64_t learner_take(struct learner *learner, const struct counts *counts);

/* The line-up with what has been learned so far, for the caller to release. */
struct lineup learner_lineup(const struct learner *learner);

#endif
