/* Which strategy comes out ahead in mixed line-ups, apart from what its seat gives it.
 *
 * A mix is the line-ups of one combination that have the same players in some order. Where those
 * give each strategy every seat equally often, a gain is over the fair share. Otherwise it is over
 * the same seats in a line-up of one of those strategies alone, if that was played. */
#ifndef CHIPS_ANALYSIS_MIXES_H
#define CHIPS_ANALYSIS_MIXES_H

#include "analysis/shares.h"

struct mix {
    uint32_t pool, orders;          /* Its first line-up, and how many it has. */
    const char *players[MAX_SEATS]; /* Sorted, so equal ones are neighbours. */
    bool is_judged;       /* If not, the leader may owe its gain over the fair share to its seat. */
    const char *baseline; /* The strategy whose seats a gain is over; NULL for the fair share. */
    const char *leader;   /* With the largest gain. */
    double share;         /* The leader's, for each seat that it has. */
    struct estimate gain; /* In points, for each seat too. */
    struct estimate lead; /* Over the next strategy's gain. */
};

struct mixes {
    struct mix *item;
    size_t count, capacity;
};

/* The pools must outlast the mixes, whose `item` the caller frees. */
struct mixes mixes_create(const struct pools *pools);

#endif
