/* The tables, by position index, that a strategy's formulas read or are replaced by. The caller
 * frees each array. */
#ifndef CHIPS_POLICY_FORMULA_TABLES_H
#define CHIPS_POLICY_FORMULA_TABLES_H

#include "policy/policy.h"

/* Returns the `survive` variable: the chance that the next roll has a legal move, or 1 for a clear
 * board. NULL if no formula of the strategy reads it. */
double *survival_create(const struct strategy *strategy, const struct game *game);

/* Returns minus the value of one entry of `prefer` for a move that leaves each position, or
 * UNKNOWN_LOSS where that is not finite. NULL unless the entry is a formula of nothing but that
 * position. */
double *formula_losses(const struct strategy *strategy, unsigned entry,
                       const struct situation *situation);

#endif
