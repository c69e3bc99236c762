/* Reports how much each strategy gains in matches against other strategies, as a table and in
 * words. mixes.h computes the gains, and defines a mix. */
#ifndef CHIPS_ANALYSIS_GAINS_H
#define CHIPS_ANALYSIS_GAINS_H

#include "analysis/shares.h"

/* Makes a table with a row for each mix or, if there are more than `most_rows`, for each strategy.
 * Returns false if there is no mix. */
bool gains_grid(const struct pools *pools, size_t most_rows, struct titled_grid *titled);

/* Writes the conclusions in words, one sentence to a line. */
void gains_say(const struct pools *pools, FILE *file);

#endif
