/* The learner behind `tune`. It searches for a weight for each chip value, such that flipping the
 * chips of greatest total weight gives the lowest mean score. The search is an evolution strategy,
 * which docs/learn.md describes. */
#ifndef CHIPS_LEARN_WEIGHT_SEARCH_H
#define CHIPS_LEARN_WEIGHT_SEARCH_H

#include "policy/learning.h"

extern const struct learner_kind WEIGHT_SEARCH;
extern const struct key WEIGHT_SEARCH_KEYS[];

#endif
