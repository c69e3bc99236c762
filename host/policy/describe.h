/* Rules and strategies as JSON, spelled one way whatever way the config spelled them. Stored
 * results are found by hashes of this JSON, so changing it needs a new checkpoint format. */
#ifndef CHIPS_POLICY_DESCRIBE_H
#define CHIPS_POLICY_DESCRIBE_H

#include "policy/strategy.h"

#include <jansson.h>

/* A valid `rules` value for a config; empty for a game that has none. */
json_t *describe_rules(const struct rules *rules);
/* Its `players` and `shut_wins`, or NULL outside a match. */
json_t *describe_match(const struct rules *rules);

/* How the strategy plays, without its name. A saved policy appears as the hash of its moves. */
json_t *describe_strategy(const struct strategy *strategy);

/* A number where every JSON reader keeps it exact (up to 2^53), and a string of digits above. */
json_t *describe_seed(uint64_t seed);

/* A chip with a mark is a string, such as "9b". So is a roll with faces: "3+4". */
json_t *describe_numbers(struct numbers numbers);
json_t *describe_roll(const struct roll *roll);

#endif
