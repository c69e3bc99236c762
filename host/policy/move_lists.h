/* Each roll's moves on a full board of chips, in a strategy's order. A few lookups tell which of 64
 * of them are legal in a position, so the best is found without listing the rest. */
#ifndef CHIPS_POLICY_MOVE_LISTS_H
#define CHIPS_POLICY_MOVE_LISTS_H

#include "policy/strategy.h"

enum { SUM_BITS = MAX_TABLE_CHIPS / 2 };

/* kernels/layout.h describes the tables, under direct play. Every id up to the last roll's has at
 * least one chunk. */
struct move_lists {
    unsigned groups;
    unsigned ids;
    uint32_t *first_chunk; /* By roll's id, with one more for the end. */
    size_t entries;
    move_t *moves;
    uint64_t *fits;
    uint32_t *ties_end;              /* NULL unless ties are random. */
    uint16_t sums[2][1 << SUM_BITS]; /* Of the chips in each half of a position. */
};

/* With no `ranking`, all moves tie, so the largest comes first. */
struct move_lists *move_lists_create(const struct game *game, const struct strategy *ranking);
void move_lists_destroy(struct move_lists *lists);

static inline size_t move_lists_fits(const struct move_lists *lists) {
    return lists->entries / CHUNK_MOVES * lists->groups << GROUP_CHIPS;
}

/* Writes the best legal move, and those that tie with it if ties are random. For plain boards that
 * have tables. */
size_t move_lists_best(const struct move_lists *lists, position_t position, unsigned total,
                       move_t *moves);

#endif
