/* Which strategy wins where. A case is a contest of two or more strategies. */
#ifndef CHIPS_RESULTS_STANDINGS_H
#define CHIPS_RESULTS_STANDINGS_H

#include "results/grid.h"
#include "results/rank.h"

struct standing {
    uint32_t strategy; /* As its factor numbers it. */
    uint32_t cases, wins;
    uint32_t level;               /* Cases in which it shares the top. */
    double least_lead, most_lead; /* Of its wins; NaN with none, or with several scales. */
};

struct standings {
    const struct pools *pools;
    struct partition contests;
    uint32_t cases, ties, unclear;
    bool is_exact;
    struct standing *item; /* The most wins first. */
    uint32_t count;
};

/* The pools must outlast the standings. */
struct standings standings_create(const struct pools *pools);
void standings_free(struct standings *standings);

/* A row for each of the strategies that are most often at the top. */
struct grid standings_grid(const struct standings *standings, size_t most_rows);

/* The winner of each case. A stretch of neighbouring cases that differ in one key and end alike is
 * one row. Shows the first `most_rows`, and counts them all in `rows`. */
struct grid standings_winners(const struct standings *standings, size_t most_rows, size_t *rows);

#endif
