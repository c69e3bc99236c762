/* Joins shards. Their counts are added up in the checkpoint of the merged folder, and an ordinary
 * run that has nothing left to play then writes the results. */
#ifndef CHIPS_STUDY_MERGE_H
#define CHIPS_STUDY_MERGE_H

#include "base/observer.h"
#include "store/folder.h"
#include "store/shard.h"
#include "study/point_keys.h"

struct merge {
    /* The identity of a packed config, or an empty text if it is not valid. */
    struct digest_text (*identify)(json_t *source);

    json_t *source;       /* The packed config. */
    const char **folders; /* By shard. */
    struct shard shards;  /* How many they are, and how they were split. */
    json_t *history;      /* Of what ran where. */
};

/* Refuses a set with a missing, repeated, unfinished or foreign shard, and names it. `merge` starts
 * with only `identify`, and needs merge_free() even after a failure. */
bool merge_survey(struct merge *merge, const char *const *folders, size_t count,
                  struct error *error);
void merge_free(struct merge *merge);

/* Refuses a shard whose checkpoint lacks any of its games, and names it. It writes nothing. */
bool merge_check_games(const struct merge *merge, const struct study *study, struct error *error);

bool merge_import(struct merge *merge, const struct study *study, struct folder *into,
                  const struct observer *observer, struct error *error);

#endif
