/* Shards. The games of all the points are laid end to end and cut into equal parts. A shard that
 * has part of a learned point does all of that point's training, so shards never need to talk. */
#ifndef CHIPS_RUN_SHARD_H
#define CHIPS_RUN_SHARD_H

#include "config/config.h"
#include "sim/counts.h"
#include "store/folder.h"

enum { SHARD_FORMAT = 1, MAX_SHARDS = 1000000 };

extern const char SHARD_NAME[];

/* A count of 0 is the whole run, unsharded. */
struct shard {
    unsigned index;
    unsigned count;
};

/* The shard's games of a point that has `games`, and `before` in the points before it. */
struct range shard_slice(struct shard shard, const struct config *config, wide_t before,
                         uint64_t games);

/* Writes the file by which `chips merge` knows a shard. */
bool shard_write(struct folder *folder, struct shard shard, struct config *config, bool is_finished,
                 struct error *error);

#endif
