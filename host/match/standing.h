/* A "standing" is how a match of one round stands between two turns. It is all that a seat which
 * plays to win needs to know of the turns before its own. */
#ifndef CHIPS_MATCH_STANDING_H
#define CHIPS_MATCH_STANDING_H

#include "game/bits.h"

#include <stddef.h>

/* A standing starts zeroed. */
struct standing {
    unsigned best;    /* The lowest outcome of a turn so far. */
    unsigned leaders; /* A bit for each seat that has that outcome. */
};

static inline struct standing standing_after(struct standing standing, unsigned seat,
                                             unsigned outcome) {
    if (!standing.leaders || outcome < standing.best)
        return (struct standing){outcome, 1U << seat};
    return (struct standing){standing.best, standing.leaders | (unsigned)(outcome == standing.best)
                                                                   << seat};
}

/* Only the best outcome and the number of leaders matter to the next player. standing_count() says
 * how many such cases a seat can face, and standing_index() numbers them from 0. `outcomes` is the
 * number of outcomes of a turn. */
static inline size_t standing_count(unsigned seat, size_t outcomes) {
    return seat ? seat * outcomes : 1;
}

static inline size_t standing_index(struct standing standing, size_t outcomes) {
    return standing.leaders ? (count_bits(standing.leaders) - 1) * outcomes + standing.best : 0;
}

#endif
