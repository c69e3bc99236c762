/* Strategies as JSON, spelled one way whatever way the config spelled them. Stored
 * results are found by hashes of this JSON, so changing it needs a new checkpoint format. */
#ifndef CHIPS_POLICY_DESCRIBE_H
#define CHIPS_POLICY_DESCRIBE_H

#include "game/rule_keys.h"
#include "policy/lineup.h"

#include <jansson.h>

/* How the strategy plays, without its name. A saved policy appears as the hash of its moves. For a
 * round of training, counted from 1, it has only the settings that decide that round's games. */
json_t *describe_strategy(const struct strategy *strategy, unsigned round);

/* A number where every JSON reader keeps it exact (up to 2^53), and a string of digits above. */
json_t *describe_seed(uint64_t seed);

/* A total, or a string for a roll with faces: "3+4". */
json_t *describe_roll(const struct roll *roll);

#endif
