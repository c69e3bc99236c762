/* The solver. By backward induction, it finds what each position is worth if every seat behaves in
 * a given way. */
#ifndef CHIPS_MODEL_SOLVE_VALUES_H
#define CHIPS_MODEL_SOLVE_VALUES_H

#include "model/policy/policy.h"

/* What to solve for. */
struct goal {
    payoff_of *payoff;
    const double *gains; /* If set, the gain of each outcome, which replaces `payoff`. */
    unsigned seat;       /* The seat whose payoff it is. Values are always seat 0's losses. */

    /* A seat with no player picks its best move. A seat with a player follows it or, if `chooses`
     * is set, picks the best of the moves that the player picks among. */
    struct {
        const struct player *player;
        bool chooses;
    } seats[MAX_SEATS];
    struct disk_cache *disk_cache; /* May be NULL. */
    struct digest
        key; /* The key under which `disk_cache` saves the values, or all zeros for none. */
};

/* The goal in which every seat plays optimally for a payoff. */
#define BEST_PLAY(what) ((struct goal){.payoff = (what)})

/* Solves every position that any legal play reaches from `root`. */
struct values values_solve(const struct game *game, struct goal goal, position_t root);

/* The expected loss of rolling `rolls` in a solved position and then making the best move. */
double values_of_rolling(const struct game *game, const struct values *values, struct goal goal,
                         position_t position, const struct rolls *rolls);

#endif
