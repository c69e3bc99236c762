/* A worker is anything that plays launches for a run: a device of this process, or another MPI
 * rank. This module gives both one interface. Only the main thread may use it. */
#ifndef CHIPS_ENGINE_SCHEDULE_WORKERS_H
#define CHIPS_ENGINE_SCHEDULE_WORKERS_H

#include "engine/device/devices.h"
#include "engine/schedule/cluster.h"
#include "engine/schedule/device_thread.h"
#include "engine/schedule/pace.h"

struct worker {
    struct device_info info; /* Its name is empty until a remote rank reports it. */
    int rank;                /* -1 without MPI. */
    char *dropped;           /* Why the worker was dropped, or NULL while it is in use. */

    double games; /* Games whose counts were accepted, counted once for each line-up. */
    double seconds, slowest_build;
    uint64_t launches;
    unsigned kernel_kinds; /* A bit for each kernel that it has used. */
    double moved[MISFITS]; /* Those of its games that the CPU played in its place, by reason. */

    bool is_building; /* Its oldest launch waits for a kernel to be built. */
    struct pace pace;
    struct launch queue[LAUNCH_QUEUE];
    size_t submitted, confirmed;
    struct device *device; /* This and `thread` are NULL for another rank. */
    struct device_thread *thread;
    struct job *last_job; /* The job that was last sent to the rank. */
    struct error failure; /* A failure that workers_poll() has yet to report. */
};

/* Starts zeroed. */
struct workers {
    struct worker *item;
    size_t count;
    struct devices devices;
    struct cluster *cluster;
};

/* `workers` needs workers_close() even after a failure. `cluster` may be NULL. */
bool workers_open(struct workers *workers, struct device_request request, struct cluster *cluster,
                  struct cache *cache, struct bell *wakeup, const struct observer *observer,
                  struct error *error);
void workers_close(struct workers *workers);

/* Adds the CPU as a worker, if --device auto chose GPUs instead and no worker has played yet.
 * Returns the new worker, or NULL. */
struct worker *workers_fall_back(struct workers *workers, struct bell *wakeup);

/* Returns the next launch to fill and submit, or NULL if the worker's queue is full, or it is
 * building a kernel or has failed. */
struct launch *worker_next_launch(struct worker *worker);
void workers_submit(struct workers *workers, struct worker *worker);

/* Returns a worker whose oldest launch has been played, or one that has failed, in which case it
 * sets `failure`. Returns NULL if there is neither. */
struct worker *workers_poll(struct workers *workers, struct error *failure);

/* Adds the oldest launch to the worker's statistics, and frees it. */
void worker_confirm(struct worker *worker);

/* These name one worker, or all that have played, for a message. The caller frees the text. */
char *worker_label(const struct worker *worker);
char *workers_label(const struct workers *workers);

static inline double worker_moved(const struct worker *worker) {
    return worker->moved[TOO_LARGE] + worker->moved[TOO_LONG];
}

#endif
