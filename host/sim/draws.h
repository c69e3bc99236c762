/* How many rolls, and how many picks of a move, are taken from each random word. This is part of
 * the definition of the random stream (kernels/stream.h), so any change alters the results. */
#ifndef CHIPS_SIM_DRAWS_H
#define CHIPS_SIM_DRAWS_H

#include "game/game.h"

struct dice_batch draws_dice_batch(const struct dice *dice);

/* The number of steps that one 64-bit choice serves. */
uint32_t draws_choice_steps(const struct game *game);

#endif
