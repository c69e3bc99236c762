/* The config keys under `rules`, and the rules as JSON. */
#ifndef CHIPS_MODEL_GAME_RULE_KEYS_H
#define CHIPS_MODEL_GAME_RULE_KEYS_H

#include "base/keys.h"
#include "model/game/rules.h"

/* These keys fill a struct rules, and so do the keys of the mappings nested among them. */
extern const struct key RULE_KEYS[];

/* Returns the rules in canonical form, as a valid `rules` value for a config. The object is empty
 * for a game that has no rules to vary. Stored counts are found by hashes of it. */
json_t *describe_rules(const struct rules *rules);

/* Returns a list with the list of faces of each die. */
json_t *describe_faces(const struct dice *dice);

#endif
