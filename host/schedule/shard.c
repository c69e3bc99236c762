#include "schedule/shard.h"

static uint64_t clamp(wide_t cut, wide_t before, uint64_t games) {
    return cut <= before ? 0 : cut - before >= games ? games : (uint64_t)(cut - before);
}

struct range shard_slice(struct shard shard, wide_t all, wide_t before, uint64_t games) {
    if (!shard.count)
        return (struct range){0, games};
    return (struct range){clamp(all * shard.index / shard.count, before, games),
                          clamp(all * (shard.index + 1) / shard.count, before, games)};
}
