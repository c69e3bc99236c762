/* Applies a --set option, which overrides one key of a config. */
#ifndef CHIPS_CONFIG_OVERRIDES_H
#define CHIPS_CONFIG_OVERRIDES_H

#include "config/config.h"

/* `setting` is KEY=VALUE. This changes the YAML tree, so call it before the sweep is read. */
bool override_apply(struct config *config, const char *setting, struct error *error);

#endif
