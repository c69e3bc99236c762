/* The seats' shares of a match's win, pooled over the seeds. All are in percent. */
#ifndef CHIPS_ANALYSIS_SHARES_H
#define CHIPS_ANALYSIS_SHARES_H

#include "analysis/rank.h"
#include "base/grid.h"
#include "base/text.h"

/* NaN where there is no such figure. */
struct estimate share_played(const struct pools *pools, uint32_t pool, unsigned seat);
double share_exact(const struct pools *pools, uint32_t pool, unsigned seat);

/* Exact if it can be. */
struct estimate share_estimate(const struct pools *pools, uint32_t pool, unsigned seat);

/* A difference of shares, made 0 if it is only the solver's rounding. */
struct estimate share_difference(double value, double margin, bool is_exact);

/* "0.56 points (exact)" or "0.56 +/- 0.12 points (95%)". */
struct points_text {
    char text[128];
};
struct points_text share_points(struct estimate difference);

const char *seat_strategy(const struct pools *pools, uint32_t pool, unsigned seat);

/* Whether the same strategy has every seat. */
bool seats_are_alike(const struct pools *pools, uint32_t pool);

/* Starts a grid, or a row of it, with the swept keys. */
struct grid shares_begin_grid(const struct pools *pools);
void shares_begin_row(struct grid *grid, const struct pools *pools, uint32_t pool);

/* Every pool's shares and ties, as played and then exact. */
struct grid shares_grid(const struct pools *pools);
extern const char SHARES_KEY[];

#endif
