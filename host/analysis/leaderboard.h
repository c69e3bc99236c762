/* Counts how often each strategy is at the top, over many rankings. */
#ifndef CHIPS_ANALYSIS_LEADERBOARD_H
#define CHIPS_ANALYSIS_LEADERBOARD_H

#include "base/catalog.h"

#include <stdbool.h>

struct contender {
    const char *name;
    uint32_t order; /* In which the strategies first came. */
    uint32_t cases, wins;
    uint32_t level;               /* The cases in which it shares the top. */
    double least_lead, most_lead; /* Over its wins. NaN until one is recorded. */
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

/* Puts those with the most wins first. Nothing can be found afterwards. */
void leaderboard_sort(struct leaderboard *board);
void leaderboard_free(struct leaderboard *board);

#endif
