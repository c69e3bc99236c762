/* A config's keys as --set replaces them. */
#ifndef CHIPS_CONFIG_OVERRIDES_H
#define CHIPS_CONFIG_OVERRIDES_H

#include "config/config.h"

/* `setting` is KEY=VALUE. It changes the tree, so it comes before the sweep is read. */
bool override_apply(struct config *config, const char *setting, struct error *error);

#endif
