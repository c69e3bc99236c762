/* Joins shards. Their counts are added up in the checkpoint of the merged folder, and an ordinary
 * run that has nothing left to play then writes the results. */
#ifndef CHIPS_STUDY_RUN_MERGE_H
#define CHIPS_STUDY_RUN_MERGE_H

#include "study/run/holdings.h"
#include "study/run/state.h"
#include "study/run/study.h"

struct merge {
    struct digest_text run;   /* What config_identity() gave for the shards' config. */
    json_t *source;           /* The shards' config, as config_pack() gives it. */
    const char **folders;     /* Each shard's folder, by shard index. */
    struct shard shards;      /* How many shards there are, and how they were split. */
    struct holdings holdings; /* What their checkpoints hold. */
};

/* Reads each folder's shard.json. Fails, naming the shard, if one is missing, repeated, unfinished
 * or from another run. `merge` starts zeroed, and needs merge_free() even
 * after a failure. */
bool merge_survey(struct merge *merge, const char *const *folders, size_t count,
                  struct error *error);
void merge_free(struct merge *merge);

/* Finds every game of the study in the shards' checkpoints. If some are missing, it fails and names
 * the shard that lacks them. It writes nothing. */
bool merge_find_games(struct merge *merge, const struct study *study, struct error *error);

/* Adds the games that were found, and the shards' cached results, to the run's folder, and their
 * run.json entries to its `earlier`. */
bool merge_import(struct merge *merge, struct run *run, struct error *error);

#endif
