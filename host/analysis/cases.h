/* Finds which strategy is best under which settings. A case is a set of two or more pools that
 * differ only in the strategy of the first seat. */
#ifndef CHIPS_ANALYSIS_CASES_H
#define CHIPS_ANALYSIS_CASES_H

#include "analysis/leaderboard.h"
#include "analysis/rank.h"
#include "base/grid.h"

struct cases {
    const struct pools *pools;
    /* The cases, and also the subsets of one pool, which are not cases. */
    struct partition subsets;
    uint32_t count;         /* How many cases there are. */
    uint32_t ties, unclear; /* How many have an exact tie for first, and a lead within the noise. */
    bool is_exact;          /* Whether every lead comes from exact values. */
    struct leaderboard board; /* Sorted. Its leads are NaN if there are several kinds of score. */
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
