/* The fast path for a plain board on which every set of chips with the right sum is a move. It
 * finds each roll's best value without listing the moves: for the solver, and for every player that
 * moves to the position with the best value. */
#ifndef CHIPS_MODEL_SOLVE_SUMS_H
#define CHIPS_MODEL_SOLVE_SUMS_H

#include "model/policy/policy.h"

bool sums_apply(const struct game *game);

/* Solves the `count` positions from `first`, whose successors outside that range must be solved.
 * `count` is a power of two, and `first` a multiple of it. `at_end` has each outcome's loss. It
 * leaves out most positions that play cannot reach from `root`. */
void sums_solve(const struct game *game, const double *at_end, position_t root, size_t first,
                size_t count, const struct values *values);

enum { PICKED_POSITIONS = 256 };
struct picked {
    bool has_indices; /* Whether an item is not the move, but its index in the roll's list. */
    /* By total and position: the move that is made, or 0 if there is none. The padding spreads the
     * rows over the cache's sets. */
    uint32_t item[MAX_TOTAL + 1][PICKED_POSITIONS + 16];
};

/* Finds the moves of a player that has player_losses(), from a multiple of PICKED_POSITIONS on. */
bool sums_can_pick(const struct policy *policy);
void sums_pick(const struct policy *policy, position_t first, struct picked *picked);

#endif
