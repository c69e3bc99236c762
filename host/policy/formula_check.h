/* Checks, before any game is played, that a strategy's formulas give every move a finite value. */
#ifndef CHIPS_POLICY_FORMULA_CHECK_H
#define CHIPS_POLICY_FORMULA_CHECK_H

#include "base/observer.h"
#include "policy/strategy.h"

/* Tries every move that the rules allow. On failure it sets `entry` to the faulty formula's index
 * in the strategy's `prefer` list. `hides_nan` says whether a step such as 0 / 0 gave no number,
 * even if min() or a comparison then hid that. */
bool prefer_check(const struct strategy *strategy, const struct rules *rules,
                  const struct observer *observer, unsigned *entry, bool *hides_nan,
                  struct error *error);

#endif
