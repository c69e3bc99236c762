/* Backward induction: what each position is worth if every seat behaves in a given way. */
#ifndef CHIPS_SOLVE_VALUES_H
#define CHIPS_SOLVE_VALUES_H

#include "policy/policy.h"

struct goal {
    payoff_of *payoff;
    const double *gains; /* By outcome, in place of a payoff. */
    unsigned seat;       /* Whose payoff it is. Values are always seat 0's losses. */

    /* A seat with no player picks its best move. One with a player picks as that does or, if it
     * `chooses`, its best among the moves that the player picks from. */
    struct {
        const struct player *player;
        bool chooses;
    } seats[MAX_SEATS];
    struct notes *notes; /* May be NULL. */
    struct digest key;   /* Of the values in those notes, as for a saved_progress. */
};

/* Every seat plays its best. */
#define BEST_PLAY(what) ((struct goal){.payoff = (what)})

/* Solves every position that any legal play reaches from `root`. */
struct values values_solve(const struct game *game, struct goal goal, position_t root);

/* The expected loss of rolling `rolls` in a solved position and then making the best move. */
double values_of_rolling(const struct game *game, const struct values *values, struct goal goal,
                         position_t position, const struct rolls *rolls);

#endif
