/* The record of a run's work: when a folder's games were played, and on which devices. It is kept
 * in run.json, and told to the user at the end of a run. */
#ifndef CHIPS_STUDY_RESULTS_HISTORY_H
#define CHIPS_STUDY_RESULTS_HISTORY_H

#include "base/system.h"
#include "engine/schedule/workers.h"
#include "study/store/folder.h"
#include "study/store/shard.h"

/* One invocation of the program on a folder. A run that was resumed has several. */
struct attempt {
    struct date started;
    double seconds;
    bool is_complete;
    double played, reused; /* Games that it played, and games that it took from the checkpoint. */
    double reused_from_earlier; /* How many of the reused games an earlier run played. */
    size_t capped; /* The points that reached their cap on games before their precision. */
    struct shard shard;
    enum kernel_kind wanted_kernel;
    const struct workers *workers;
};

/* Tells the user what a finished attempt played, how fast, and what it reused. */
void history_tell(const struct attempt *attempt, const struct observer *observer);

/* Writes run.json. It keeps the folder's earlier attempts, and adds those in the JSON array `more`,
 * which may be NULL. */
bool history_write(struct folder *folder, const struct attempt *attempt, json_t *more,
                   struct error *error);

/* Returns a JSON array of the attempts in a folder's run.json that played games, oldest first. */
json_t *history_read(const char *folder);

/* Whether the last attempt in a folder came to its end, or did not. Both are false for a folder
 * with no run.json, such as one that `chips solve` wrote. */
bool history_is_complete(const char *folder);
bool history_is_unfinished(const char *folder);

/* Describes a device as run.json, benchmark records and `chips devices --json` do. */
json_t *describe_device(const struct device_info *info);

#endif
