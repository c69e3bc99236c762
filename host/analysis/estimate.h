/* A value or a difference (a "gap"), with its 95% confidence interval. Exact values are used where
 * there are any. Otherwise a gap counts only if its interval excludes zero. */
#ifndef CHIPS_ANALYSIS_ESTIMATE_H
#define CHIPS_ANALYSIS_ESTIMATE_H

#include "analysis/pool.h"

struct estimate {
    double value;
    double margin;  /* The longer side of the interval. NaN after a single game. */
    bool is_exact;  /* It is the solver's value; only a learner then has a margin, over seeds. */
    bool is_paired; /* The value is a difference that was taken game by game. */

    double spare_below, spare_above; /* How much shorter than `margin` each side is. */
    uint32_t
        freedom;  /* The degrees of freedom, if the margin is by Student's t, and otherwise 0. */
    double level; /* If a gap is one of many, its p-value must also be at most this. Else 0. */
};

struct interval estimate_interval(struct estimate estimate);

/* Whether one side of the interval is so much longer that "+/-" would mislead. */
bool estimate_is_lopsided(struct estimate estimate);

/* The factor may be negative. */
struct estimate estimate_times(struct estimate estimate, double factor);

/* Estimates from a pool's simulated games alone. With `learns`, the margin also covers the
 * variation between the seeds' policies. */
struct estimate estimate_played(const struct pooled *pooled, const struct pool *pool, bool learns);

/* Estimates from exact values, which vary between seeds only for a learner. */
struct estimate estimate_exact(struct moments exact, uint32_t seeds);

/* The pool's value of the ranked measure, exact if that is known. Rates are in percent. */
struct estimate pool_estimate(const struct pools *pools, uint32_t pool);

/* The value of `pool` minus that of `other`, as a paired difference if there is one. */
struct estimate pools_gap(const struct pools *pools, uint32_t pool, uint32_t other);

/* A gap is clear if it is larger than its margin, and a tie if it is known to be exactly 0. */
bool gap_is_clear(struct estimate gap);
bool gap_is_tie(struct estimate gap);

/* Many gaps that are each judged at 95% would show one false difference in 20. Holm's method makes
 * them hold together. Starts zeroed. */
struct family {
    double *p_values;
    size_t count, capacity;
};

/* A gap that has no noise is no test, and is ignored. */
void family_add(struct family *family, struct estimate gap);

/* Returns the `level` for all the family's gaps, and frees the family. */
double family_level(struct family *family);

/* The chance of so large a gap, either way, if there were no true difference. */
double gap_p_value(struct estimate gap);

#endif
