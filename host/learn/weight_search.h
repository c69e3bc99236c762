/* `tune`: an evolution strategy over the chips' weights. docs/learn.md has the method. */
#ifndef CHIPS_LEARN_WEIGHT_SEARCH_H
#define CHIPS_LEARN_WEIGHT_SEARCH_H

#include "policy/learning.h"

extern const struct learner_kind WEIGHT_SEARCH;
extern const struct key WEIGHT_SEARCH_KEYS[];

#endif
