/* Measures how much a match favours some seats over others. Only a line-up with the same strategy
 * in every seat can show that. Shares of the win are fractions here, and a tied match is shared
 * among its winners. */
#ifndef CHIPS_REPORT_ANALYSIS_FAIRNESS_H
#define CHIPS_REPORT_ANALYSIS_FAIRNESS_H

#include "report/analysis/ranking.h"

/* Whether the same strategy has every seat. */
bool seats_are_alike(const struct pools *pools, uint32_t pool);

/* Returns, for each pool, its seat gap: the largest share less the smallest. The intervals hold
 * together at 95%. A pool has no value unless its seats are alike. The caller frees the array. */
struct estimate *seat_gaps(const struct pools *pools);

/* Returns "seat 1", or "seat 1 or 2" if neither is clearly ahead. The caller frees it. */
char *favoured_seats(const struct pools *pools, uint32_t pool);

/* Whether any match has lasted, or can last, more than one round. */
bool matches_have_rounds(const struct pools *pools);

#endif
