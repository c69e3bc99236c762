/* Works out from a folder's checkpoint how much of a study has been played, for `chips status` and
 * `chips merge`. */
#ifndef CHIPS_STUDY_RUN_STATUS_H
#define CHIPS_STUDY_RUN_STATUS_H

#include "base/cache.h"
#include "study/run/split.h"
#include "study/store/checkpoint.h"

enum { MOST_GAPS = 1000 };

/* A point that still lacks games. Training games count too. */
struct gap {
    size_t point;
    double games;
    bool is_at_most; /* The point has a precision, so it may need fewer than `games`. */
};

struct folder_status {
    size_t points, points_done;
    double games, games_done;   /* Both include training games. */
    struct gap gaps[MOST_GAPS]; /* The first MOST_GAPS points that lack games. */
    size_t gap_count;
};

/* Surveys the games of some slices. Fails only if the checkpoint cannot be read. */
bool status_survey(struct folder_status *status, const struct study *study, struct slices wanted,
                   struct checkpoint *checkpoint, struct error *error);

/* A run stores its packed config in a cached result, so that `chips status` needs only the folder.
 * status_store_config() frees the data of `packed`. status_stored_config() returns NULL if there is
 * no such cached result. */
void status_store_config(struct disk_cache *disk_cache, struct bytes *packed);
json_t *status_stored_config(struct disk_cache *disk_cache);

#endif
