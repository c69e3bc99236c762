/* Everything that plays for a run: this process's devices, and the other ranks. All look alike
 * here. Only the main thread may use them. */
#ifndef CHIPS_SCHEDULE_WORKERS_H
#define CHIPS_SCHEDULE_WORKERS_H

#include "schedule/cluster.h"
#include "schedule/device_thread.h"
#include "schedule/devices.h"
#include "schedule/pace.h"

struct worker {
    struct device_info info; /* Its name is empty until it is known. */
    int rank;                /* -1 without MPI. */
    char *dropped;           /* Why it plays no more, or NULL. */

    double games; /* Confirmed, with each line-up's counted. */
    double seconds, slowest_build;
    uint64_t launches;
    unsigned shapes; /* A bit for each that it has used. */

    bool is_building; /* Its oldest launch waits for a kernel to be built. */
    struct pace pace;
    struct launch queue[LAUNCH_QUEUE];
    size_t submitted, confirmed;
    struct device *device; /* Both are NULL for another rank. */
    struct device_thread *thread;
    struct job *last_job; /* That the rank was sent. */
    struct error failure; /* Not yet reported. */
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
                  struct cache *cache, sem_t *wakeup, const struct observer *observer,
                  struct error *error);
void workers_close(struct workers *workers);

/* Adds the CPU as a worker, if --device auto passed it over and no worker has played yet. Returns
 * the new worker, or NULL. */
struct worker *workers_fall_back(struct workers *workers, sem_t *wakeup);

/* The launch to fill and submit, or NULL while the worker has enough or is building. */
struct launch *worker_next_launch(struct worker *worker);
void workers_submit(struct workers *workers, struct worker *worker);

/* A worker whose oldest launch is played, or that has set `failure`; NULL if there is none. */
struct worker *workers_poll(struct workers *workers, struct error *failure);

/* Counts the oldest launch, and frees it. */
void worker_confirm(struct worker *worker);

/* For messages: one worker, or those that have played. The caller frees it. */
char *worker_label(const struct worker *worker);
char *workers_label(const struct workers *workers);

#endif
