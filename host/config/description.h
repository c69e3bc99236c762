/* The resolved config as JSON, and the digest of that. */
#ifndef CHIPS_CONFIG_DESCRIPTION_H
#define CHIPS_CONFIG_DESCRIPTION_H

#include "config/config.h"

/* The resolved config. A swept key holds its first value, and a strategy is as in its first point.
 */
json_t *config_describe(struct config *config);

/* Equal for configs that resolve alike, however they were written. */
struct digest config_identity(struct config *config);

#endif
