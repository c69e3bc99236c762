/* A policy spelled out: the moves that it picks among, position by position and roll by roll. */
#ifndef CHIPS_POLICY_MOVE_TABLE_H
#define CHIPS_POLICY_MOVE_TABLE_H

#include "base/digest.h"
#include "game/game.h"

struct move_table;

/* For a game that is small enough for tables. The table does not keep `game`. */
struct move_table *move_table_create(const struct game *game);

/* A finished table does not change, and any thread may share it. Both take NULL too. */
struct move_table *move_table_retain(struct move_table *table);
void move_table_release(struct move_table *table);

/* A table knows a position by its index, and a move by this. Only a roll with faces is part of it,
 * since a total follows from the move. */
static inline uint32_t move_key(const struct game *game, const struct roll *roll, move_t move) {
    return game_index(game, move) + (roll->dice ? (roll->id - MAX_TOTAL - 1) * MAX_POSITIONS : 0);
}

/* Starts a position. Its moves follow. */
void move_table_add_position(struct move_table *table, size_t index, bool declines_one_die);
void move_table_add_move(struct move_table *table, uint32_t move);

void move_table_finish(struct move_table *table);

bool move_table_has_position(const struct move_table *table, size_t index);
bool move_table_has_move(const struct move_table *table, size_t index, uint32_t move);
bool move_table_declines_one_die(const struct move_table *table, size_t index);

/* Of a finished table. It does not depend on the order in which positions or moves were added. */
struct digest move_table_digest(const struct move_table *table);

void move_table_encode(const struct move_table *table, struct bytes *bytes);
struct move_table *move_table_decode(struct reader *reader);

#endif
