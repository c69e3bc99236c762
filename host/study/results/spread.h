/* The mean, the variance and the 95% confidence interval of scores, of rates or of paired
 * differences. It uses IEEE arithmetic in a fixed order, so equal counts give equal bits
 * everywhere. */
#ifndef CHIPS_STUDY_RESULTS_SPREAD_H
#define CHIPS_STUDY_RESULTS_SPREAD_H

#include "engine/sim/counts.h"
#include "model/game/game.h"

/* The half-width of a 95% confidence interval, in standard errors. */
#define NORMAL_95 1.959963984540054

struct spread {
    double games, mean;
    double squares;     /* The sum of the squared deviations from the mean. */
    double least, most; /* Bounds on the value of a single game. */
};

struct spread spread_of_scores(struct outcomes outcomes, const struct counts *counts,
                               uint64_t games);
struct spread spread_of_pair(struct outcomes outcomes, const struct counts *counts,
                             const struct counts *against, const struct counts *pair,
                             uint64_t games);
struct spread spread_of_rate(const struct measure *rate, struct outcomes outcomes,
                             const struct counts *counts, uint64_t games);

/* Returns the standard error of the mean, or NaN for a single game. */
double spread_error(struct spread spread);

struct interval {
    double low, high;
};

/* The normal interval of a mean, with an allowance for outcomes that the games have not shown. Such
 * an outcome may still have a chance of 3 in n (the "rule of three"), so each side's variance
 * counts three more games at the furthest value on that side. The allowance decides where a rare
 * outcome has a large value, and fades as the games grow in number.
 *
 * `variance` is the square of the mean's standard error. If that is NaN, so are both ends. */
#define UNSEEN_GAMES 3.0
struct interval interval_95(double mean, double variance, double games, struct bounds bounds);

#endif
