/* A value or a difference (a "gap"), with its 95% confidence interval. Exact values are used where
 * there are any. */
#ifndef CHIPS_REPORT_ANALYSIS_ESTIMATE_H
#define CHIPS_REPORT_ANALYSIS_ESTIMATE_H

#include "report/analysis/pool.h"

#include <math.h>

/* Student's t distribution, in which 0 degrees of freedom stand for the normal distribution.
 * student_tails() is the chance of a value further from 0 than `t`, on either side, and
 * student_quantile() is its inverse. */
double student_tails(double t, uint32_t freedom);
double student_quantile(double tails, uint32_t freedom);

/* The half-width of a 95% interval, in standard errors. */
double student_95(uint32_t freedom);

/* The factor that turns a 95% margin into one that is wrong with a chance of `level`. */
double student_widening(double level, uint32_t freedom);

/* What an estimate rests on. A gap has the later of its two sides' bases. */
enum basis {
    BASIS_EXACT,
    BASIS_PAIRED,      /* Simulated games, compared one by one on the same dice. */
    BASIS_INDEPENDENT, /* Simulated games. */
    BASIS_SEEDS,       /* A learner's policies from several seeds. */
    BASIS_ONE_SEED,    /* The policy that a learner found with one seed. */
};

struct estimate {
    double value;
    double margin; /* The longer side of the interval. NaN after a single game. */
    bool is_exact; /* It is the solver's value; only a learner then has a margin, over seeds. */
    enum basis basis;
    double spare_below, spare_above; /* How much shorter than `margin` each side is. */
    uint32_t freedom; /* The degrees of freedom if the margin is by Student's t, or else 0. */
    uint32_t seeds; /* How many seeds it was taken over, or 0 if it does not depend on the seed. */
    struct bounds
        possible; /* The values that it can have. If the two are equal, any is possible. */
};

#define NO_ESTIMATE ((struct estimate){.value = NAN})

/* The interval stays within the possible values. */
struct interval estimate_interval(struct estimate estimate);

/* Whether a learner gave this same value with each of several seeds. That says nothing of how much
 * other seeds could differ, so no interval may be shown. */
static inline bool estimate_seeds_agree(struct estimate estimate) {
    return estimate.basis == BASIS_SEEDS && estimate.margin == 0;
}

/* Whether one side of the interval is so much longer that "+/-" would mislead. */
bool estimate_is_lopsided(struct estimate estimate);

/* The factor may be negative. */
struct estimate estimate_times(struct estimate estimate, double factor);

/* Multiplies both sides of the interval, and keeps the value. */
struct estimate estimate_widened(struct estimate estimate, double factor);

/* Estimates from simulated games alone. For a learner, the margin also covers the variation between
 * the seeds' policies. */
struct estimate estimate_played(const struct pooled *pooled, struct sample sample);

/* Estimates from exact values, which vary between seeds only for a learner. */
struct estimate estimate_exact(struct moments exact, uint32_t seeds, struct bounds possible);

/* `a` minus `b`, taken as independent. Exact values that differ by rounding alone have no gap. */
struct estimate estimate_gap(struct estimate a, struct estimate b);

/* A pooled figure, and the pool's value of a measure: exact if that is known. */
struct estimate estimate_best(const struct pooled *pooled, struct sample sample);
struct estimate pool_estimate(const struct pools *pools, uint32_t pool, unsigned measure);

/* How far `pool` is ahead of `other`, which is negative if it is behind. Their games are compared
 * one by one if the run did that. */
struct estimate pools_lead(const struct pools *pools, uint32_t pool, uint32_t other,
                           unsigned measure);

/* A gap is clear if its interval excludes 0, and a tie if it is known to be exactly 0. */
bool gap_is_clear(struct estimate gap);
bool gap_is_tie(struct estimate gap);

#endif
