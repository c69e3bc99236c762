/* The schema of a config: a tree of all the keys that it can have (see base/keys.h). The tables of
 * keys for rules, matches and learners are branches of this tree, but each is defined beside the
 * struct that it fills. */
#ifndef CHIPS_STUDY_CONFIG_KEYS_H
#define CHIPS_STUDY_CONFIG_KEYS_H

#include "base/keys.h"
#include "study/config/tree.h"

/* Indices into CONFIG_KEYS, for the keys that a point is read from. */
enum point_key {
    POINT_GAMES,
    POINT_STRATEGIES,
    POINT_SEED,
    POINT_RULES,
    POINT_EXACT,
    POINT_COMPARE,
    POINT_PRECISION,
    POINT_MATCH,
    POINT_RANK_BY,
    POINT_KEYS
};

/* The top-level keys. The simple ones are read straight into a struct point. */
extern const struct key CONFIG_KEYS[];

/* The keys of one strategy. The simple ones are read straight into a struct strategy. A learner's
 * key has its struct learner_kind as its `detail`. */
extern const struct key STRATEGY_KEYS[];

extern const struct key SWEEP_KEYS[];

/* Converts a value to JSON in one canonical spelling: 1e3 becomes 1000, and names are put in lower
 * case. `key` says how to read the value, and may be NULL. */
json_t *keys_describe_node(const struct key *key, const struct node *node);

#endif
