/* Tables that show every point of a small run. */
#ifndef CHIPS_ANALYSIS_POINT_GRIDS_H
#define CHIPS_ANALYSIS_POINT_GRIDS_H

#include "analysis/analysis.h"
#include "base/grid.h"

/* Whether the run is a small round robin: a few strategies that all play each other in a game of
 * two seats, with nothing swept. */
bool points_cross(const struct analysis *analysis);

/* Makes a table with a row for each point. A round robin gets a cross table, with a row for each
 * first player and a column for each second. */
struct titled_grid points_grid(const struct analysis *analysis);

#endif
