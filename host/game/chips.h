/* Chips, or Shut the Box. Bit i of a position is set while the i-th lowest chip is open. */
#ifndef CHIPS_GAME_CHIPS_H
#define CHIPS_GAME_CHIPS_H

#include "game/game.h"

extern const struct game_kind CHIPS;

/* The digits in the score of a full board, under SCORE_DIGITS. */
unsigned chips_score_digits(const struct rules *rules);

/* The most moves that all the positions can have together. */
double chips_count_moves(const struct rules *rules);

/* By bit: the chance that the first roll has a move that flips the chip. */
void chips_first_roll_chances(const struct game *game, double chances[MAX_CHIPS]);

#endif
