/* Tables that sum up a run's pools. Each function makes at most `most_rows` rows. */
#ifndef CHIPS_ANALYSIS_POOL_GRIDS_H
#define CHIPS_ANALYSIS_POOL_GRIDS_H

#include "analysis/pool.h"
#include "base/grid.h"

/* Shows each pool's mean and standard deviation over its seeds, as replicates.csv does. */
struct grid pools_grid(const struct pools *pools, size_t most_rows);

/* Shows the paired differences of the pools that are compared with another. Sets `rows` to how many
 * such pools there are. */
struct grid pools_differences(const struct pools *pools, size_t most_rows, size_t *rows);

/* Shows the settings that give each line-up its lowest and its highest value, for each kind of
 * score. The two lines count as one row. */
struct grid pools_extremes(const struct pools *pools, unsigned measure, size_t most_rows);

#endif
