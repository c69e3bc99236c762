/* A move table stores a learned or saved policy, in one of two forms. It either lists the moves
 * that the policy picks among, for each position and roll. Or it gives each position a value, and
 * the policy moves to the best one that it can. In a position that the table does not list, all
 * moves tie. */
#ifndef CHIPS_MODEL_POLICY_MOVE_TABLE_H
#define CHIPS_MODEL_POLICY_MOVE_TABLE_H

#include "base/digest.h"
#include "model/game/game.h"

#include <float.h>
#include <stdatomic.h>

/* The value of a position of which nothing is known. It is the worst for either seat. */
#define UNKNOWN_LOSS DBL_MAX

/* The flags of a position. */
enum { TABLE_HAS_POSITION = 1, TABLE_DECLINES_ONE_DIE = 2 };

struct move_range {
    uint32_t first, count;
};

struct move_table {
    atomic_uint users;
    /* Set when the table is finished. It does not depend on the order in which it was filled. */
    struct digest digest;
    size_t positions;
    uint8_t *flags; /* By position index. */

    double *loss; /* By position index: seat 0's loss from there. NULL in a table of moves. */

    struct move_range *rows; /* By position index. NULL in a table of values. */
    struct move_range *last;
    uint32_t *moves; /* The moves' keys, in rising order within each row. */
    size_t count, capacity;
};

/* Returns an empty table of moves or, if `has_values`, one in which every loss is unknown. */
struct move_table *move_table_create(size_t positions, bool has_values);

/* A finished table does not change, so threads may share it. Both functions accept NULL. */
struct move_table *move_table_retain(struct move_table *table);
void move_table_release(struct move_table *table);

/* A table identifies a position by its index, and a move by this key. The key includes the roll
 * only if that has faces, since a total follows from the move. */
static inline uint32_t move_key(const struct game *game, const struct roll *roll, move_t move) {
    uint32_t stride =
        game->positions > MAX_SMALL_POSITIONS ? (uint32_t)game->positions : MAX_SMALL_POSITIONS;
    return game_index(game, move) + (roll->dice ? (roll->id - MAX_TOTAL - 1) * stride : 0);
}

/* To fill a table, add each position and then the keys of its moves, or else set its `loss`. Finish
 * the table at the end. */
void move_table_add_position(struct move_table *table, size_t index, bool declines_one_die);
void move_table_add_move(struct move_table *table, uint32_t move);
void move_table_finish(struct move_table *table);

bool move_table_has_move(const struct move_table *table, size_t index, uint32_t move);

void move_table_encode(const struct move_table *table, struct bytes *bytes);
struct move_table *move_table_decode(struct reader *reader);

#endif
