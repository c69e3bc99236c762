/* Lists the "traps" of Pick 15: the first player's forced wins, as Su Jianlin classes them
 * (kexue.fm/archives/1973). The first player picks a, the second b, and the first c, which forces
 * the reply 15 - a - c. The first player's next pick then leaves two winning numbers open. */
#ifndef CHIPS_GAME_TRAPS_H
#define CHIPS_GAME_TRAPS_H

#include "game/pick15.h"

enum { TRAP_PICKS = 5, MAX_TRAPS = 9 * 9 * 9 * 9 };

struct trap {
    int picks[TRAP_PICKS]; /* a, b, c, the reply, and the pick that springs the trap. */
    int winners[2];        /* The two numbers that would then win. */
    bool forced; /* Whether the last pick is a forced block at a + c - b, or a free choice. */
};

/* Writes all the traps, in rising order of their picks, and returns how many there are. */
size_t traps_find(struct trap traps[MAX_TRAPS]);

#endif
