/* A set of game numbers, stored as sorted ranges with gaps between them. */
#ifndef CHIPS_SIM_RANGES_H
#define CHIPS_SIM_RANGES_H

#include "sim/counts.h"

/* Starts zeroed. */
struct ranges {
    struct range *item;
    size_t count;
    size_t capacity;
};

void ranges_free(struct ranges *ranges);

/* `range` must not overlap the set. */
void ranges_add(struct ranges *ranges, struct range range);

/* Takes the games before `end` out of the first range. */
void ranges_drop_start(struct ranges *ranges, uint64_t end);

/* The first run of games in `whole` that is not in the set, or an empty range if there is none. The
 * set must lie within `whole`. */
struct range ranges_first_gap(const struct ranges *ranges, struct range whole);

uint64_t ranges_games(const struct ranges *ranges);

#endif
