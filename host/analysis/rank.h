/* Ranking pools without ranking noise: by exact values where there are any, and otherwise only
 * where a difference lies outside its 95% interval. */
#ifndef CHIPS_ANALYSIS_RANK_H
#define CHIPS_ANALYSIS_RANK_H

#include "analysis/partition.h"

struct estimate {
    double value;
    double margin;  /* Half the width of the 95% interval; NaN after a single game. */
    bool is_exact;  /* Then only a learner has a margin, from its spread over the seeds. */
    bool is_paired; /* A difference that was taken game by game. */
};

/* Of the games alone. */
struct estimate estimate_played(const struct pooled *pooled, uint32_t seeds, bool learns);

/* The pool's figure, exact if it can be. */
struct estimate pool_estimate(const struct pools *pools, uint32_t pool);

/* Whether the difference is outside its margin, or else whether it is known to be 0. */
bool gap_is_clear(struct estimate gap);
bool gap_is_tie(struct estimate gap);

/* The figure of `pool` less that of `other`. */
struct estimate pools_gap(const struct pools *pools, uint32_t pool, uint32_t other);

struct ranking {
    uint32_t best, worst;
    uint32_t rival;        /* The best of those level with `best`, or else of all the others. */
    uint32_t level;        /* How many others are not clearly behind `best`. */
    struct estimate lead;  /* The rival's figure less the best. */
    struct estimate range; /* From best to worst, with a margin that allows for picking the ends. */
};

/* Anything can be ranked whose differences can be estimated. */
struct ranker {
    const void *context;
    struct estimate (*gap)(const void *context, uint32_t member, uint32_t other);
    bool is_higher_better;
};

/* In a subset of one, that member is its own rival. */
struct ranking rank(struct ranker ranker, struct subset subset);

/* Ranks pools by their measure. They must all be on one scale. */
struct ranking rank_subset(const struct pools *pools, struct subset subset);

#endif
