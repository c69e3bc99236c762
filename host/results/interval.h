/* The 95% confidence interval of a mean.
 *
 * It is the normal interval, with an allowance for outcomes that the games have not shown. Such an
 * outcome may still have a chance of 3 in n (the "rule of three"), so each side's variance counts
 * three more games at the furthest value on that side. The allowance decides where a rare outcome
 * has a large value, and fades as the games grow in number. */
#ifndef CHIPS_RESULTS_INTERVAL_H
#define CHIPS_RESULTS_INTERVAL_H

#include "game/measure.h"

#define UNSEEN_GAMES 3.0

struct interval {
    double low, high;
};

/* `variance` is that of the mean: the square of its standard error. If that is NaN, so are both
 * ends. */
struct interval interval_95(double mean, double variance, double games, struct bounds bounds);

#endif
