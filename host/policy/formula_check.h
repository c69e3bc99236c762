/* Finds a formula that gives some move no finite value, before any game is played. */
#ifndef CHIPS_POLICY_FORMULA_CHECK_H
#define CHIPS_POLICY_FORMULA_CHECK_H

#include "policy/strategy.h"

/* Tries every move that the rules have. On failure it sets `entry` to the formula's place in the
 * strategy's `prefer`. */
bool prefer_check(const struct strategy *strategy, const struct rules *rules, unsigned *entry,
                  struct error *error);

#endif
