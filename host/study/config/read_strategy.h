/* Reads and checks one item of a config's `strategies`. */
#ifndef CHIPS_STUDY_CONFIG_READ_STRATEGY_H
#define CHIPS_STUDY_CONFIG_READ_STRATEGY_H

#include "study/config/config.h"

enum { MAX_NAME_BYTES = 1000 };

/* Reads the strategy for the rules, the match and the number of games that `point` already has. The
 * strategy's name points into the YAML tree. */
bool read_strategy(struct config *config, const struct node *node, const struct point *point,
                   struct strategy *strategy, struct error *error);

/* Checks the name of a strategy or of a config. */
bool check_name(const struct node *name, struct error *error);

#endif
