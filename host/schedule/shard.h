/* Shards. The games of all the points are laid end to end and cut into equal parts. A shard that
 * has part of a learned point does all of that point's training, so shards never need to talk. */
#ifndef CHIPS_SCHEDULE_SHARD_H
#define CHIPS_SCHEDULE_SHARD_H

#include "sim/counts.h"

enum { MAX_SHARDS = 1000000 };

/* A count of 0 is the whole run, unsharded. */
struct shard {
    unsigned index;
    unsigned count;
};

/* The shard's games of a point that has `games`, of `all`, with `before` in the points before it.
 */
struct range shard_slice(struct shard shard, wide_t all, wide_t before, uint64_t games);

#endif
