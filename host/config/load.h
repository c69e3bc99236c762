/* Makes a config from a file and the settings of --set, or from a shard's copy of one. */
#ifndef CHIPS_CONFIG_LOAD_H
#define CHIPS_CONFIG_LOAD_H

#include "config/config.h"

struct config_request {
    const char *path;      /* NULL for the defaults alone. */
    const char **settings; /* Each KEY=VALUE, as given to --set. */
    size_t setting_count;
    unsigned needs;
};

/* Checks every point before it returns. NULL on failure. */
struct config *config_load(struct config_request request, struct error *error);
void config_destroy(struct config *config);

/* A config with its settings applied and its policy files inside, for a shard's folder. */
json_t *config_pack(const struct config *config);
struct config *config_unpack(json_t *packed, const char *source, struct error *error);

#endif
