/* Prepares a strategy's formulas for play: builds the tables that they read, and checks their
 * values. */
#ifndef CHIPS_MODEL_POLICY_FORMULAS_H
#define CHIPS_MODEL_POLICY_FORMULAS_H

#include "base/observer.h"
#include "model/policy/policy.h"
#include "model/policy/strategy.h"

/* ---- Tables ---- */

/* The tables, by position index, that a strategy's formulas read or are replaced by. The caller
 * frees each array. */

/* Returns the `survive` variable: the chance that the next roll has a legal move, or 1 for a clear
 * board. NULL if no formula of the strategy reads it. */
double *survival_create(const struct strategy *strategy, const struct game *game);

/* Returns minus the value of one entry of `prefer` for a move that leaves each position, or
 * UNKNOWN_LOSS where that is not finite. NULL unless the entry is a formula of nothing but that
 * position. */
double *formula_losses(const struct strategy *strategy, unsigned entry,
                       const struct situation *situation);

/* ---- The check ---- */

/* Checks, before any game is played, that a strategy's formulas give every move a finite value. */

/* Tries every move that the rules allow. On failure it sets `entry` to the faulty formula's index
 * in the strategy's `prefer` list. `hides_nan` says whether a step such as 0 / 0 gave no number,
 * even if min() or a comparison then hid that. */
bool prefer_check(const struct strategy *strategy, const struct rules *rules,
                  const struct observer *observer, unsigned *entry, bool *hides_nan,
                  struct error *error);

#endif
