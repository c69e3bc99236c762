/* Computes the `survive` variable of formulas: the chance that the next roll in a position has a
 * legal move. */
#ifndef CHIPS_POLICY_SURVIVAL_H
#define CHIPS_POLICY_SURVIVAL_H

#include "policy/strategy.h"

/* Returns that chance by position index, or NULL if no formula of the strategy reads it. A clear
 * board has 1. The caller frees the array. */
double *survival_create(const struct strategy *strategy, const struct game *game);

#endif
