/* Hands ranges of games to workers as they become free, and takes their counts back. A point is
 * opened only when a worker would otherwise be idle. Points finish in any order, and are written in
 * config order. */
#ifndef CHIPS_RUN_SCHEDULER_H
#define CHIPS_RUN_SCHEDULER_H

#include "results/files.h"
#include "schedule/team.h"
#include "study/run.h"
#include "study/stage.h"

/* How far finished points may get ahead of the first that is not. */
enum { SCHEDULER_WINDOW = 8192 };

/* Starts zeroed, but for the first three. */
struct scheduler {
    const struct run_request *request;
    struct store *store;
    struct results *results; /* NULL in a shard. */

    struct team team; /* Opened when there is first something to play. */
    struct setups setups;
    struct headway headway;
    uint64_t jobs;

    struct stage **open; /* In config order. */
    size_t open_count;
    size_t open_capacity;
    size_t next_point;
    wide_t games_before; /* In the points before that. */

    struct finished {
        bool is_finished;
        struct result *result; /* NULL in a shard. */
    } * window;                /* By point modulo its size. */
    size_t next_written;
};

bool scheduler_run(struct scheduler *scheduler, struct error *error);

/* Puts everything that is confirmed safely on the disk. */
bool scheduler_save(struct scheduler *scheduler, struct error *error);

void scheduler_free(struct scheduler *scheduler);

#endif
