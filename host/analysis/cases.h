/* Finds which strategy is best under which settings. A case is a set of two or more pools that
 * differ only in the strategy of the first seat. */
#ifndef CHIPS_ANALYSIS_CASES_H
#define CHIPS_ANALYSIS_CASES_H

#include "analysis/leaderboard.h"
#include "analysis/rank.h"
#include "base/grid.h"

#define NO_POOL UINT32_MAX

struct cases {
    struct ranker ranker; /* Its level makes the winners of all the cases hold together at 95%. */
    const struct pools *pools;

    /* That a solved strategy wins tells nothing, so it is left out of each subset that has any
     * other. `optimal` has that pool for each subset, or NO_POOL. A subset of one is no case. */
    struct partition subsets;
    uint32_t *optimal;
    const char *optimal_name; /* The first such pool's strategy, or NULL. */

    uint32_t count, exact;    /* How many cases there are, and how many have exact values. */
    uint32_t ties, unclear;   /* How many have a top that is tied, and that is within the noise. */
    struct leaderboard board; /* Sorted. It has no leads where there are several kinds of score. */
};

/* The pools must outlast the cases. */
struct cases cases_create(const struct pools *pools);
void cases_free(struct cases *cases);

/* Makes a table with a row for each of the strategies that are most often best. */
struct grid cases_grid(const struct cases *cases, size_t most_rows);

/* Makes a table of each case's winner. Neighbouring cases that differ in one key and have the same
 * winner share a row. It shows the first `most_rows`, and sets `rows` to the full number. */
struct grid cases_winners(const struct cases *cases, size_t most_rows, size_t *rows);

#endif
