/* Ranks pools without mistaking noise for a difference. Exact values are used where there are any.
 * Otherwise a difference counts only if its 95% confidence interval excludes zero. */
#ifndef CHIPS_ANALYSIS_RANK_H
#define CHIPS_ANALYSIS_RANK_H

#include "analysis/partition.h"

/* A value, or a difference between two (a "gap"), with its confidence interval. */
struct estimate {
    double value;
    double margin; /* Half the width of the 95% interval; NaN after a single game. */
    /* It is the solver's value; only a learner then has a margin, over seeds. */
    bool is_exact;
    bool is_paired; /* The value is a difference that was taken game by game. */
};

/* Estimates from the simulated games alone. With `learns`, the margin also covers the variation
 * between the seeds' policies. */
struct estimate estimate_played(const struct pooled *pooled, uint32_t seeds, bool learns);

/* Returns the pool's value of the ranked measure: the exact one if it is known. */
struct estimate pool_estimate(const struct pools *pools, uint32_t pool);

/* A gap is clear if it is larger than its margin, and a tie if it is known to be exactly 0. */
bool gap_is_clear(struct estimate gap);
bool gap_is_tie(struct estimate gap);

/* Returns the value of `pool` minus that of `other`, as a paired difference if there is one. */
struct estimate pools_gap(const struct pools *pools, uint32_t pool, uint32_t other);

struct ranking {
    uint32_t best, worst;
    uint32_t rival;       /* The runner-up, chosen from those level with `best` if there are any. */
    uint32_t level;       /* How many others are level with `best`: not clearly behind it. */
    struct estimate lead; /* The rival's value minus the best one's. */
    /* The worst value minus the best. Its margin is widened, because the two were picked as the
     * extremes. */
    struct estimate range;
};

/* Tells rank() how to compare two members. `gap` estimates `member` minus `other`. */
struct ranker {
    const void *context;
    struct estimate (*gap)(const void *context, uint32_t member, uint32_t other);
    bool is_higher_better;
};

/* In a subset of one, that member is its own rival. */
struct ranking rank(struct ranker ranker, struct subset subset);

/* Ranks pools by the ranked measure. They must all have the same kind of score. */
struct ranking rank_subset(const struct pools *pools, struct subset subset);

#endif
