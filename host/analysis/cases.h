/* Which strategy wins where. A case is two or more strategies under the same settings. */
#ifndef CHIPS_ANALYSIS_CASES_H
#define CHIPS_ANALYSIS_CASES_H

#include "analysis/leaderboard.h"
#include "analysis/rank.h"
#include "base/grid.h"

struct cases {
    const struct pools *pools;
    struct partition subsets; /* Those of one member too, which are no cases. */
    uint32_t count;
    uint32_t ties, unclear; /* The cases whose top is tied, and within the noise. */
    bool is_exact;
    struct leaderboard board; /* Sorted. It has no leads where there are several kinds of score. */
};

/* The pools must outlast the cases. */
struct cases cases_create(const struct pools *pools);
void cases_free(struct cases *cases);

/* A row for each of the strategies that are most often at the top. */
struct grid cases_grid(const struct cases *cases, size_t most_rows);

/* The winner of each case. A stretch of neighbouring cases that differ in one key and end alike is
 * one row. Shows the first `most_rows`, and counts them all in `rows`. */
struct grid cases_winners(const struct cases *cases, size_t most_rows, size_t *rows);

#endif
