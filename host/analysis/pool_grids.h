/* Tables with a row for a pool. Each shows the first `most_rows` of its rows. */
#ifndef CHIPS_ANALYSIS_POOL_GRIDS_H
#define CHIPS_ANALYSIS_POOL_GRIDS_H

#include "analysis/pool.h"
#include "base/grid.h"

/* The figures of replicates.csv. */
struct grid pools_grid(const struct pools *pools, size_t most_rows);

/* The pools that are held against another, which it counts in `rows`. */
struct grid pools_differences(const struct pools *pools, size_t most_rows, size_t *rows);

/* The lowest and the highest figure of each line-up on each scale, which count as one row. */
struct grid pools_extremes(const struct pools *pools, size_t most_rows);

#endif
