/* A match: each player in turn plays a whole game of Chips, and the lowest score wins.
 *
 * Its outcome has a bit for each seat that has a share in the win. Its `struct game` tells only
 * that and the size of the board; each turn is played as a game of its own. */
#ifndef CHIPS_GAME_MATCH_H
#define CHIPS_GAME_MATCH_H

#include "game/game.h"

/* The kind that has columns for this many seats. A match of that kind may have fewer players. */
const struct game_kind *match_kind(unsigned seats);

struct rules match_turn_rules(const struct rules *rules);

/* How the match stands between two turns. It starts zeroed. */
struct standing {
    unsigned best;    /* The lowest outcome of a turn so far. */
    unsigned leaders; /* A bit for each seat that has it. */
};

static inline bool standing_is_final(struct standing standing, bool shut_wins) {
    return shut_wins && standing.leaders && standing.best == 0;
}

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
