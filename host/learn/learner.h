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

/* What a round came to. */
struct lesson {
    double decisions_changed; /* NaN for a learner that reports a lead. */
    /* For a search: the mean score, in this round's games, of the weights that it began with, and
     * how much higher Fewest's was. Otherwise NaN. */
    double mean, lead;
};

/* Each kind of learner starts with this. */
struct learner {
    struct proposal (*propose)(struct learner *learner);
    struct lesson (*take)(struct learner *learner, const struct counts *counts);
    struct lineup (*lineup)(const struct learner *learner);
    void (*destroy)(struct learner *learner);
};

/* For a line-up in which some seat learns. */
struct learner *learner_create(struct cache *cache, const struct rules *rules,
                               const struct lineup *lineup, uint64_t seed);
void learner_destroy(struct learner *learner);

struct proposal learner_propose(struct learner *learner);

/* Ends a round. */
struct lesson learner_take(struct learner *learner, const struct counts *counts);

/* The line-up with what has been learned so far, for the caller to release. */
struct lineup learner_lineup(const struct learner *learner);

#endif
