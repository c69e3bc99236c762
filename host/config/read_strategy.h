/* One of a config's `strategies`. */
#ifndef CHIPS_CONFIG_READ_STRATEGY_H
#define CHIPS_CONFIG_READ_STRATEGY_H

#include "config/policy_files.h"
#include "config/read_prefer.h"
#include "study/study.h"

enum { MAX_NAME_BYTES = 1000 };

/* Reads it for the rules, the match and the games of a point. The strategy's name points into the
 * tree. */
bool read_strategy(const struct node *node, const struct point *point,
                   struct policy_files *policies, struct formula_shelf *formulas,
                   struct strategy *strategy, struct error *error);

/* Of a strategy or a config. */
bool check_name(const struct node *name, struct error *error);

#endif
