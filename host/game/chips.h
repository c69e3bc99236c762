/* Chips, or Shut the Box. Bit i of a position is set while the i-th lowest chip is open. */
#ifndef CHIPS_GAME_CHIPS_H
#define CHIPS_GAME_CHIPS_H

#include "game/game.h"

extern const struct game_kind CHIPS;

/* The kind's moves, and the same as if no chip covered another. */
size_t chips_moves(const struct game *game, position_t position, const struct roll *roll,
                   move_t *moves);
size_t chips_moves_uncovered(const struct game *game, position_t open, const struct roll *roll,
                             move_t *moves);

/* By bit: the chance that the first roll has a move that flips the chip. */
void chips_first_roll_chances(const struct game *game, double chances[MAX_CHIPS]);

#endif
