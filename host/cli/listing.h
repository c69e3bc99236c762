/* Prints the output of --dry-run: the points of a config or of one shard, and their games. */
#ifndef CHIPS_CLI_LISTING_H
#define CHIPS_CLI_LISTING_H

#include "config/config.h"
#include "store/shard.h"

void listing_print(struct config *config, struct shard shard, const struct observer *observer);

#endif
