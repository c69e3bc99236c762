/* shard.json, by which `chips merge` knows a shard and needs no config. */
#ifndef CHIPS_STORE_SHARD_FILE_H
#define CHIPS_STORE_SHARD_FILE_H

#include "base/digest.h"
#include "store/folder.h"
#include "store/shard.h"

extern const char SHARD_NAME[];

struct shard_file {
    struct shard shard;
    bool is_finished;
    bool is_sealed;         /* It was read with a checksum, which release 0.1.0 did not write. */
    struct digest_text run; /* Equal in the shards of one run. */
    json_t *source;         /* The packed config. */
};

bool shard_file_write(struct folder *folder, const struct shard_file *shard, struct error *error);

/* Visits the subfolders that are shards, in order, for as long as `visit` returns true. */
bool shard_file_visit(const char *folder, bool (*visit)(void *context, const char *shard),
                      void *context);
/* On success the caller owns `source`. */
bool shard_file_read(const char *folder, struct shard_file *shard, struct error *error);

#endif
