/* Ranking pools without ranking noise: by exact values where there are any, and otherwise only
 * where a difference lies outside its 95% interval. */
#ifndef CHIPS_RESULTS_RANK_H
#define CHIPS_RESULTS_RANK_H

#include "results/pool.h"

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

/* Some of the pools, all on one scale. There is at least one. */
struct field {
    const uint32_t *members;
    uint32_t count;
};

struct field partition_field(const struct partition *partition, uint32_t set);

/* Whether the members have more than one value of the factor. */
bool field_varies(const struct pools *pools, struct field field, size_t factor);

/* Whether the difference is outside its margin, or else whether it is known to be 0. */
bool gap_is_clear(struct estimate gap);
bool gap_is_tie(struct estimate gap);

/* The figure of `pool` less that of `other`. */
struct estimate pools_gap(const struct pools *pools, uint32_t pool, uint32_t other);

/* The ends of many noisy figures lie further apart than any given two, by this factor. */
double range_allowance(uint32_t count);

struct ranking {
    uint32_t best, worst;
    uint32_t rival;        /* The best of those level with `best`, or else of all the others. */
    uint32_t level;        /* How many others are not clearly behind `best`. */
    struct estimate lead;  /* The rival's figure less the best. */
    struct estimate range; /* From best to worst, with a margin that allows for picking the ends. */
};

/* In a field of one, that is its own rival. */
struct ranking rank_field(const struct pools *pools, struct field field);

/* The contests: sets of pools that differ only in the strategy of the first seat. */
struct partition rank_contests(const struct pools *pools);

/* The sets of pools that differ only in the swept keys. */
struct partition rank_lineups(const struct pools *pools);

#endif
