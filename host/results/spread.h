/* The mean and the spread of scores, or of paired differences, from their counts. It is IEEE
 * arithmetic in a fixed order, so equal counts give equal bits everywhere. */
#ifndef CHIPS_RESULTS_SPREAD_H
#define CHIPS_RESULTS_SPREAD_H

#include "game/game.h"
#include "sim/counts.h"

#define NORMAL_95 1.959963984540054

struct spread {
    double games, mean;
    double squares;     /* Of the distances from the mean, summed. */
    double least, most; /* That one game could give. */
};

struct spread spread_of_scores(struct outcomes outcomes, const struct counts *counts,
                               uint64_t games);
struct spread spread_of_pair(struct outcomes outcomes, const struct counts *counts,
                             const struct counts *against, const struct counts *pair,
                             uint64_t games);
struct spread spread_of_rate(const struct measure *rate, struct outcomes outcomes,
                             const struct counts *counts, uint64_t games);

/* Of the mean. NaN for a single game. */
double spread_error(struct spread spread);

#endif
