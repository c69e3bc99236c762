/* What a seat that plays to win needs to know of the turns before its own, in a match of one round.
 */
#ifndef CHIPS_MATCH_STANDING_H
#define CHIPS_MATCH_STANDING_H

#include "game/bits.h"

#include <stddef.h>

/* How the match stands between two turns. It starts zeroed. */
struct standing {
    unsigned best;    /* The lowest outcome of a turn so far. */
    unsigned leaders; /* A bit for each seat that has it. */
};

static inline struct standing standing_after(struct standing standing, unsigned seat,
                                             unsigned outcome) {
    if (!standing.leaders || outcome < standing.best)
        return (struct standing){outcome, 1U << seat};
    return (struct standing){standing.best, standing.leaders | (unsigned)(outcome == standing.best)
                                                                   << seat};
}

/* All that matters to the next player is the best outcome and how many share it. These number those
 * cases, where a turn has `outcomes`. */
static inline size_t standing_count(unsigned seat, size_t outcomes) {
    return seat ? seat * outcomes : 1;
}

static inline size_t standing_index(struct standing standing, size_t outcomes) {
    return standing.leaders ? (count_bits(standing.leaders) - 1) * outcomes + standing.best : 0;
}

#endif
