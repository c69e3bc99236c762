/* Tables that sum up a run's pools. Where there is a `most_rows`, a table stops at that. */
#ifndef CHIPS_ANALYSIS_POOL_GRIDS_H
#define CHIPS_ANALYSIS_POOL_GRIDS_H

#include "analysis/pool.h"
#include "base/grid.h"
#include "results/files.h"

/* These start a table's header, or one of its rows, with a cell for each swept key and one for the
 * line-up. */
struct grid pools_begin_grid(const struct pools *pools, const char *heading);
void pool_begin_row(struct grid *grid, const struct pools *pools, uint32_t pool);

/* These show each pool's mean and standard deviation over its seeds. The second writes
 * replicates.csv if `seed` is swept, and the file is committed with the other results. */
struct titled_grid replicates_grid(const struct pools *pools);
bool replicates_write(const struct pools *pools, struct results *results, struct error *error);

/* Shows the paired differences of the pools that are compared with another. */
struct titled_grid pools_differences(const struct pools *pools, size_t most_rows);

/* Shows the settings that give each line-up its lowest and its highest value, for each kind of
 * score. The two lines count as one row. */
struct titled_grid pools_extremes(const struct pools *pools, unsigned measure, size_t most_rows);

#endif
