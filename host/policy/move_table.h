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

/* Starts a position. Its moves follow; a move belongs to one roll only, so none is named. */
void move_table_add_position(struct move_table *table, position_t position, bool declines_one_die);
void move_table_add_move(struct move_table *table, move_t move);

void move_table_finish(struct move_table *table);

bool move_table_has_position(const struct move_table *table, position_t position);
bool move_table_has_move(const struct move_table *table, position_t position, move_t move);
bool move_table_declines_one_die(const struct move_table *table, position_t position);

/* Of a finished table. It does not depend on the order in which positions or moves were added. */
struct digest move_table_digest(const struct move_table *table);

void move_table_encode(const struct move_table *table, struct bytes *bytes);
struct move_table *move_table_decode(struct reader *reader);

#endif
