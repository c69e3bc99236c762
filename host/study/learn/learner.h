/* The interface of a learner. In each round it proposes a job, and then takes that job's counts and
 * improves its policy. It learns from the counts and the rules alone, and never from the solver.
 * All its arithmetic is on integers or in a fixed order, so equal counts give equal policies on
 * every machine. */
#ifndef CHIPS_STUDY_LEARN_LEARNER_H
#define CHIPS_STUDY_LEARN_LEARNER_H

#include "base/cache.h"
#include "engine/sim/check.h"
#include "engine/sim/job.h"

/* The two kinds of learner, and their config keys: `learn` and `tune`. */
extern const struct learner_kind TABLE_LEARNER, WEIGHT_SEARCH;
extern const struct key TABLE_LEARNER_KEYS[], WEIGHT_SEARCH_KEYS[];

/* The job for the next round. It points into the learner, and is valid until learner_take(). */
struct proposal {
    struct job job;              /* A draft for job_create(), with no stream yet. */
    size_t keys;                 /* The number of keys that its counts have tallies for. */
    struct expectation expected; /* Only ever used to accept or refuse counts. */
};

/* The summary of one round. */
struct lesson {
    /* How many of the learner's own moves changed. NaN if it `reports_lead`. */
    double decisions_changed;
    /* For a learner that `reports_lead`: the mean score, in this round's games, of the weights that
     * it began the round with, and how much higher the mean of `fewest` was. Otherwise both are
     * NaN. */
    double mean, lead;
};

/* Each kind of learner has this as the first member of its own struct. */
struct learner {
    struct proposal (*propose)(struct learner *learner);
    struct lesson (*take)(struct learner *learner, const struct counts *counts);
    struct lineup (*lineup)(const struct learner *learner);
    void (*destroy)(struct learner *learner);
};

/* Some seat of the line-up must be a learner. */
static inline struct learner *learner_create(struct cache *cache, const struct rules *rules,
                                             const struct lineup *lineup, uint64_t seed) {
    return lineup_learning(lineup)->kind->create(cache, rules, lineup, seed);
}

static inline void learner_destroy(struct learner *learner) {
    if (learner)
        learner->destroy(learner);
}

static inline struct proposal learner_propose(struct learner *learner) {
    return learner->propose(learner);
}

/* Ends a round, by learning from the counts of the proposed job. */
static inline struct lesson learner_take(struct learner *learner, const struct counts *counts) {
    return learner->take(learner, counts);
}

/* The line-up with what has been learned so far, for the caller to release. */
static inline struct lineup learner_lineup(const struct learner *learner) {
    return learner->lineup(learner);
}

#endif
