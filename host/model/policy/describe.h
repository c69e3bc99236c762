/* Describes strategies, seeds and rolls as JSON, in a canonical form that does not depend on how
 * the config spelled them. Stored results are found by hashes of this JSON, so changing it needs a
 * new checkpoint format. */
#ifndef CHIPS_MODEL_POLICY_DESCRIBE_H
#define CHIPS_MODEL_POLICY_DESCRIBE_H

#include "model/game/rule_keys.h"
#include "model/policy/lineup.h"

#include <jansson.h>

/* Describes how the strategy plays, without its name. A saved policy appears as the hash of its
 * moves. `round` is 0 for the whole strategy. For a round of training, counted from 1, the result
 * has only the settings that decide that round's games. */
json_t *describe_strategy(const struct strategy *strategy, unsigned round);

/* Describes the whole strategy for a result file. If `has_optional_die`, the result says when the
 * strategy takes the one die, even where that is the default. It is never hashed. */
json_t *describe_player(const struct strategy *strategy, bool has_optional_die);

/* A seed is a number up to 2^53, which every JSON reader keeps exact, and above that a string. */
json_t *describe_seed(uint64_t seed);

/* A roll is its total or, if it has faces, a string such as "3+4". */
json_t *describe_roll(const struct roll *roll);

#endif
