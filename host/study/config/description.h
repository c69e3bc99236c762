/* Describes a loaded config as JSON in one canonical spelling, and hashes that description. */
#ifndef CHIPS_STUDY_CONFIG_DESCRIPTION_H
#define CHIPS_STUDY_CONFIG_DESCRIPTION_H

#include "study/config/config.h"

/* Describes the config for results.json. A swept key holds its first value, and each strategy is
 * described as it is in the first point that uses it. */
json_t *config_describe(struct config *config);

/* Returns a hash that is equal for configs that resolve alike, however they were written. It covers
 * their policy files too. */
struct digest config_identity(struct config *config);

/* Returns the config's name, and its own keys with their values as typed JSON. */
json_t *config_as_written(const struct config *config);

#endif
