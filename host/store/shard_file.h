/* shard.json, by which `chips merge` knows a shard and needs no config. */
#ifndef CHIPS_STORE_SHARD_FILE_H
#define CHIPS_STORE_SHARD_FILE_H

#include "base/digest.h"
#include "store/folder.h"

extern const char SHARD_NAME[];

struct shard_file {
    json_int_t index, count;
    bool is_finished;
    struct digest_text run; /* Equal in the shards of one run. */
    json_t *source;         /* The packed config. */
};

bool shard_file_write(struct folder *folder, const struct shard_file *shard, struct error *error);

/* On success the caller owns `source`. */
bool shard_file_read(const char *folder, struct shard_file *shard, struct error *error);

#endif
