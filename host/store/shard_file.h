/* Reads and writes shard.json, which says which shard of which run a folder holds. It includes the
 * config, so `chips merge` needs nothing but the shards' folders. */
#ifndef CHIPS_STORE_SHARD_FILE_H
#define CHIPS_STORE_SHARD_FILE_H

#include "base/digest.h"
#include "store/folder.h"
#include "store/shard.h"

extern const char SHARD_NAME[];
/* The names of `enum split_by`, from SPLIT_BY_GAMES. The list ends in NULL. */
extern const char *const SPLIT_NAMES[];

struct shard_file {
    struct shard shard;
    bool is_finished;
    struct digest_text run; /* The hash of the config, which all shards of a run share. */
    json_t *source;         /* The config, as config_pack() gives it. */
    struct slices slices;   /* Formats 1 and 2 do not store these. */
};

/* Frees what shard_file_read() gave, or nothing in a zeroed struct. */
void shard_file_free(struct shard_file *shard);

/* `resolved` is the config as results.json would describe it. It is stored only for people to read.
 */
bool shard_file_write(struct folder *folder, const struct shard_file *shard, json_t *resolved,
                      struct error *error);

/* Calls `visit` for each subfolder that holds a shard, in order of their names. Stops and returns
 * false as soon as `visit` does. */
bool shard_file_visit(const char *folder, bool (*visit)(void *context, const char *shard),
                      void *context);

/* `shard` starts zeroed, and needs shard_file_free() even after a failure. */
bool shard_file_read(const char *folder, struct shard_file *shard, struct error *error);

#endif
