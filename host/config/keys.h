/* The tree of all the keys that a config can have. The keys of rules, of a match and of each
 * learner are branches of it, and lie beside the structs that they fill. */
#ifndef CHIPS_CONFIG_KEYS_H
#define CHIPS_CONFIG_KEYS_H

#include "base/keys.h"
#include "config/tree.h"

/* Places in CONFIG_KEYS. A point is read from these. */
enum point_key {
    POINT_GAMES,
    POINT_STRATEGIES,
    POINT_SEED,
    POINT_RULES,
    POINT_EXACT,
    POINT_COMPARE,
    POINT_PRECISION,
    POINT_MATCH,
    POINT_KEYS
};

/* The simple ones fill a struct point. */
extern const struct key CONFIG_KEYS[];

/* The simple ones fill a struct strategy. A learner's key has its kind as its `detail`. */
extern const struct key STRATEGY_KEYS[];

extern const struct key SWEEP_KEYS[];

/* A value as JSON, spelled one way: 1e3 is 1000, and names are in lower case. `key` says how to
 * read it, and may be NULL. */
json_t *keys_describe_node(const struct key *key, const struct node *node);

#endif
