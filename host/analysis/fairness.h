/* Measures how much a match favours some seats over others. Only a line-up with the same strategy
 * in every seat can show that. A "version" is such a line-up under one combination of swept
 * values. */
#ifndef CHIPS_ANALYSIS_FAIRNESS_H
#define CHIPS_ANALYSIS_FAIRNESS_H

#include "analysis/shares.h"

/* Returns, for each pool, its largest share less its smallest, in percent of an equal share, which
 * is comparable across numbers of players. The intervals hold together at 95%. The value is NaN for
 * a pool that is no version. The caller frees the array. */
struct estimate *fairness_gaps(const struct pools *pools);

/* Makes a table with a row for each version. If there are more than `most_rows`, it shows only each
 * line-up's fairest and least fair. It is zeroed if no line-up has one strategy in every seat. */
struct titled_grid fairness_grid(const struct pools *pools, size_t most_rows);

#endif
