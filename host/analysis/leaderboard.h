/* Counts how often each strategy is at the top, over many rankings. */
#ifndef CHIPS_ANALYSIS_LEADERBOARD_H
#define CHIPS_ANALYSIS_LEADERBOARD_H

#include "base/catalog.h"

#include <stdbool.h>

struct contender {
    const char *name;
    uint32_t order;       /* The order in which the strategies were added. */
    uint32_t cases, wins; /* How many rankings it took part in, and how many it clearly won. */
    uint32_t level;       /* How many times it shared first place. */
    double least_lead, most_lead; /* The range of its winning leads; NaN until one is recorded. */
    bool is_exact;                /* Whether all its cases were ranked by exact values. */
};

/* Starts zeroed. */
struct leaderboard {
    struct contender *item;
    size_t count, capacity;
    struct catalog names;
};

/* Adds the strategy if it is new. The name must outlast the leaderboard. */
struct contender *leaderboard_find(struct leaderboard *board, const char *name);

/* `lead` may be NaN. */
void contender_add_win(struct contender *contender, double lead);

/* Sorts the strategies by wins, most first. leaderboard_find() must not be called afterwards. */
void leaderboard_sort(struct leaderboard *board);
void leaderboard_free(struct leaderboard *board);

#endif
