/* What each choice in one position is worth, if play is at its best from then on. */
#ifndef CHIPS_SOLVE_ADVICE_H
#define CHIPS_SOLVE_ADVICE_H

#include "policy/policy.h"

struct prospect {
    move_t move;
    double score;        /* Expected, playing for the score. */
    double clear_chance; /* Playing to clear the board. */
    double order;        /* Lower is better for the player to move. */
};

struct advice {
    struct prospect
        rolling[2]; /* Before the roll, by whether it is of one die; NaN where not allowed. */
    struct prospect *moves; /* Best first; the caller frees it. */
    size_t count;
};

/* With no `roll`, no moves are listed. */
struct advice advice_for(const struct game *game, position_t position, const struct roll *roll,
                         struct notes *notes);

#endif
