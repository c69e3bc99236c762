/* The `survive` variable of formulas: the chance that a position's next roll has a move. */
#ifndef CHIPS_POLICY_SURVIVAL_H
#define CHIPS_POLICY_SURVIVAL_H

#include "policy/strategy.h"

/* By index, or NULL if no formula of the strategy reads it. The caller frees the array. */
double *survival_create(const struct strategy *strategy, const struct game *game);

#endif
