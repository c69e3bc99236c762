/* The keys under a config's `rules`. */
#ifndef CHIPS_GAME_RULE_KEYS_H
#define CHIPS_GAME_RULE_KEYS_H

#include "base/keys.h"
#include "game/rules.h"

/* They fill a struct rules, and so do the keys of the mappings among them. */
extern const struct key RULE_KEYS[];

/* A valid `rules` value for a config, spelled one way whatever way the config spelled it. It is
 * empty for a game that has no rules to vary. Stored counts are found by hashes of it. */
json_t *describe_rules(const struct rules *rules);

#endif
