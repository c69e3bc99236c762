/* Joins shards. Their counts are added up in the checkpoint of the merged folder, and an ordinary
 * run that has nothing left to play then writes the results. */
#ifndef CHIPS_STUDY_MERGE_H
#define CHIPS_STUDY_MERGE_H

#include "base/observer.h"
#include "store/folder.h"
#include "store/shard.h"
#include "study/point_keys.h"

struct merge {
    /* Returns config_identity() of a packed config, or an empty text if the config is invalid. */
    struct digest_text (*identify)(json_t *source);

    json_t *source;       /* The shards' config, as config_pack() gives it. */
    const char **folders; /* Each shard's folder, by shard index. */
    struct shard shards;  /* How many shards there are, and how they were split. */
    json_t *history;      /* The entries of the shards' run.json files. */
};

/* Reads each folder's shard.json. Fails, naming the shard, if one is missing, repeated, unfinished
 * or from another run. `merge` starts zeroed apart from `identify`, and needs merge_free() even
 * after a failure. */
bool merge_survey(struct merge *merge, const char *const *folders, size_t count,
                  struct error *error);
void merge_free(struct merge *merge);

/* Refuses a shard whose checkpoint lacks any of its games, and names it. It writes nothing. */
bool merge_check_games(const struct merge *merge, const struct study *study, struct error *error);

/* Adds the shards' counts and notes to the folder `into`, and sets `merge->history`. */
bool merge_import(struct merge *merge, const struct study *study, struct folder *into,
                  const struct observer *observer, struct error *error);

#endif
