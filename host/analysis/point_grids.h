/* Tables that show every point of a small run. */
#ifndef CHIPS_ANALYSIS_POINT_GRIDS_H
#define CHIPS_ANALYSIS_POINT_GRIDS_H

#include "analysis/analysis.h"
#include "base/grid.h"

/* Makes a table with a row for each point. */
struct grid points_grid(const struct analysis *analysis);

/* Whether the run is a small round robin: a few strategies that all play each other in a game of
 * two seats, with nothing swept. */
bool points_cross(const struct analysis *analysis);

/* Makes a round robin's cross table: a row for each first player, and a column for each second. */
struct grid points_cross_grid(const struct analysis *analysis);
extern const char CROSS_TABLE_KEY[]; /* The sentence that explains the cross table. */

#endif
