/* The game of Pick 15. Two players take turns to pick from the numbers 1 to 9, and the first to
 * hold three that add up to 15 wins. A position has nine bits per seat, and a bit is cleared when
 * that seat picks its number. */
#ifndef CHIPS_MODEL_GAME_PICK15_H
#define CHIPS_MODEL_GAME_PICK15_H

#include "model/game/game.h"

enum { PICK15_NUMBERS = 9, PICK15_SUM = 15 };

/* The outcomes, which are also their scores. */
enum { FIRST_WINS, DRAW, SECOND_WINS, PICK15_OUTCOMES };

extern const struct game_kind PICK15;

/* Whether picking the number of `move` would give `seat` three numbers that add up to 15. */
bool pick15_completes(position_t position, unsigned seat, move_t move);

/* ---- Traps ---- */

/* Lists the "traps" of Pick 15: the first player's forced wins, as Su Jianlin classes them
 * (kexue.fm/archives/1973). The first player picks a, the second b, and the first c, which forces
 * the reply 15 - a - c. The first player's next pick then leaves two winning numbers open. */

enum { TRAP_PICKS = 5, MAX_TRAPS = 9 * 9 * 9 * 9 };

struct trap {
    int picks[TRAP_PICKS]; /* a, b, c, the reply, and the pick that springs the trap. */
    int winners[2];        /* The two numbers that would then win. */
    bool forced; /* Whether the last pick is a forced block at a + c - b, or a free choice. */
};

/* Writes the article's traps, in rising order of their picks, and returns how many there are. Like
 * the article, this leaves out those in which a + c - b is a number that is already taken. */
size_t traps_find(struct trap traps[MAX_TRAPS]);

#endif
