/* Each seat's share of the wins in a match, pooled over the seeds, and tables of those shares. A
 * tied match is shared among its winners. All shares are in percent. */
#ifndef CHIPS_ANALYSIS_SHARES_H
#define CHIPS_ANALYSIS_SHARES_H

#include "analysis/estimate.h"
#include "base/grid.h"
#include "base/text.h"

/* Returns a seat's simulated share, or NaN where it has none. */
struct estimate share_played(const struct pools *pools, uint32_t pool, unsigned seat);

/* Returns the exact share if it is known, and otherwise the simulated one. */
struct estimate share_estimate(const struct pools *pools, uint32_t pool, unsigned seat);

/* Whether the same strategy has every seat. */
bool seats_are_alike(const struct pools *pools, uint32_t pool);

/* Makes a table of every pool's shares and rate of ties, with a simulated and an exact row. */
struct titled_grid shares_grid(const struct pools *pools);

/* Whether any match has lasted, or can last, more than one round. */
bool shares_have_rounds(const struct pools *pools);

#endif
