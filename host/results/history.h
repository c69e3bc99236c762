/* run.json: what ran where, and when. */
#ifndef CHIPS_RESULTS_HISTORY_H
#define CHIPS_RESULTS_HISTORY_H

#include "base/clock.h"
#include "schedule/workers.h"
#include "store/folder.h"
#include "store/shard.h"

/* One run of the program in a folder. */
struct attempt {
    struct date started;
    double seconds;
    bool is_complete;
    double played, reused;
    struct shard shard;
    const struct workers *workers;
};

/* The folder's earlier attempts are kept, and joined by those in `more`, which may be NULL. */
bool history_write(struct folder *folder, const struct attempt *attempt, json_t *more,
                   struct error *error);

/* The attempts in a folder's run.json that played games, oldest first. */
json_t *history_read(const char *folder);

/* Whether the last attempt in a folder came to its end. */
bool history_is_complete(const char *folder);

/* As run.json, bench records and `chips devices --json` have it. */
json_t *describe_device(const struct device_info *info);

#endif
