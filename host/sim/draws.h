/* How a game's dice and choices are drawn from the stream. This is part of the stream's definition.
 */
#ifndef CHIPS_SIM_DRAWS_H
#define CHIPS_SIM_DRAWS_H

#include "game/game.h"

struct dice_batch draws_dice_batch(const struct dice *dice);

/* The steps that one choice word serves. */
uint32_t draws_choice_steps(const struct game *game);

#endif
