/* The learner behind the `learn` strategy, called Learn. It tallies the final scores that follow
 * each position or move, and fills a move table with the moves whose mean is best. docs/learn.md
 * describes the method. */
#ifndef CHIPS_LEARN_TABLE_LEARNER_H
#define CHIPS_LEARN_TABLE_LEARNER_H

#include "policy/learning.h"

extern const struct learner_kind TABLE_LEARNER;
extern const struct key TABLE_LEARNER_KEYS[];

#endif
