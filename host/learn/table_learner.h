/* Learn: it tallies the scores that follow each position or move, and fills a table with the best
 * moves. docs/learn.md has the method. */
#ifndef CHIPS_LEARN_TABLE_LEARNER_H
#define CHIPS_LEARN_TABLE_LEARNER_H

#include "policy/learning.h"

extern const struct learner_kind TABLE_LEARNER;
extern const struct key TABLE_LEARNER_KEYS[];

#endif
