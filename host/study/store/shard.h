/* A shard is one of several independent processes that divide a study's games among them (`chips
 * run --shard I/N`). They never communicate; `chips merge` joins their results. */
#ifndef CHIPS_STUDY_STORE_SHARD_H
#define CHIPS_STUDY_STORE_SHARD_H

#include "base/digest.h"
#include "engine/sim/counts.h"
#include "study/store/folder.h"

enum { MAX_SHARDS = 1000000 };

/* How the games are divided. Every shard works the division out for itself when it begins, so the
 * shards of a run fit together only if their releases agree on it. */
enum split_by {
    SPLIT_BY_GAMES = 1, /* Each shard gets about the same number of games. */
    SPLIT_BY_COST,      /* Each shard gets about the same estimated running time. */
};

/* A `count` of 0 stands for a whole run that is not sharded. */
struct shard {
    unsigned index;
    unsigned count;
    enum split_by split_by;
};

/* A range of one point's games. */
struct slice {
    size_t point;
    struct range games;
};

/* The games that a shard is to play, in the order of their points. */
struct slices {
    struct slice *item; /* NULL if the slices are not known. */
    size_t count;
};

/* ---- shard.json ---- */

/* Reads and writes shard.json, which says which shard of which run a folder holds. It includes the
 * config, so `chips merge` needs nothing but the shards' folders. */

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
