/* The game of Pick 15. Two players take turns to pick from the numbers 1 to 9, and the first to
 * hold three that add up to 15 wins. A position has nine bits per seat, and a bit is cleared when
 * that seat picks its number. */
#ifndef CHIPS_GAME_PICK15_H
#define CHIPS_GAME_PICK15_H

#include "game/game.h"

enum { PICK15_NUMBERS = 9, PICK15_SUM = 15 };

/* The outcomes, which are also their scores. */
enum { FIRST_WINS, DRAW, SECOND_WINS, PICK15_OUTCOMES };

extern const struct game_kind PICK15;

/* Whether picking the number of `move` would give `seat` three numbers that add up to 15. */
bool pick15_completes(position_t position, unsigned seat, move_t move);

#endif
