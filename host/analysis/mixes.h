/* Finds which strategy comes out ahead in matches between different strategies, once the advantage
 * of its seat is removed.
 *
 * A mix is the set of line-ups of one combination that seat the same players in different orders.
 * If those orders give each strategy every seat equally often, its gain is measured against an
 * equal share of the wins. Otherwise it is measured against the same seats of a baseline: a line-up
 * with one of those strategies in every seat, if that was played. */
#ifndef CHIPS_ANALYSIS_MIXES_H
#define CHIPS_ANALYSIS_MIXES_H

#include "analysis/shares.h"

struct mix {
    uint32_t pool, orders; /* The pool of its first line-up, and how many line-ups it has. */
    const char *players[MAX_SEATS]; /* The strategies' names, sorted. */
    bool is_judged; /* False if the effect of the seats could not be removed from the gains. */
    const char *baseline; /* The baseline's strategy, or NULL if gains are over an equal share. */
    const char *leader;   /* The strategy with the largest gain. */
    double share;         /* The leader's mean share of the wins per seat, in percent. */
    struct estimate gain; /* The leader's gain per seat, in percentage points. */
    struct estimate first_gain; /* The gain of the strategy in seat 1 of its first line-up. */
    struct estimate lead;       /* The leader's gain minus the runner-up's. */
};

struct mixes {
    struct mix *item;
    size_t count, capacity;
};

/* The pools must outlast the mixes, whose `item` the caller frees. */
struct mixes mixes_create(const struct pools *pools);

#endif
