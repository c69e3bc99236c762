/* The games that a config can name. */
#ifndef CHIPS_GAME_KINDS_H
#define CHIPS_GAME_KINDS_H

#include "game/game.h"

/* The list ends in NULL, and its first game is the default. */
extern const struct game_kind *const GAME_KINDS[];

#endif
