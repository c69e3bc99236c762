/* One of a config's `strategies`. */
#ifndef CHIPS_CONFIG_READ_STRATEGY_H
#define CHIPS_CONFIG_READ_STRATEGY_H

#include "config/policy_files.h"
#include "config/read_prefer.h"

#define MAX_GAMES UINT64_C(1000000000000000)

enum { MAX_ROUNDS = 10000, MAX_NAME_BYTES = 1000 };

/* `games` is the point's, which a round of Learn has too unless it says otherwise. The strategy's
 * name points into the tree. */
bool read_strategy(const struct node *node, const struct rules *rules, uint64_t games,
                   struct policy_files *policies, struct formula_shelf *formulas,
                   struct strategy *strategy, struct error *error);

/* Of a strategy or a config. */
bool check_name(const struct node *name, struct error *error);

#endif
