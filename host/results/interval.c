#include "results/interval.h"

#include "results/spread.h"

#include <math.h>

/* `room` is the distance from the mean to the furthest value on one side. */
static double margin_of(double variance, double games, double room) {
    double reach = fmax(room, 0),
           margin = NORMAL_95 * sqrt(variance + UNSEEN_GAMES * (reach / games) * (reach / games));
    return margin > room ? reach : margin;
}

struct interval interval_95(double mean, double variance, double games, struct bounds bounds) {
    return (struct interval){mean - margin_of(variance, games, mean - bounds.least),
                             mean + margin_of(variance, games, bounds.most - mean)};
}
