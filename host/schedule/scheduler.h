/* Hands ranges of jobs to workers as they become free, and takes their counts back. Any thread may
 * place an order and wait for it. The main thread does everything else, in scheduler_step(). */
#ifndef CHIPS_SCHEDULE_SCHEDULER_H
#define CHIPS_SCHEDULE_SCHEDULER_H

#include "schedule/workers.h"

/* A wish to have a range of a job played. Its functions are called on the main thread, while the
 * thread that placed it waits. */
struct order {
    struct job *job;
    struct range games;
    size_t priority; /* The lowest goes first. */
    void *context;

    /* Takes in a part's counts. If it refuses, the worker is dropped and another plays them. */
    bool (*take)(void *context, const struct part *part, struct error *error);

    /* Stores what has been taken in. */
    bool (*save)(void *context, struct error *error);
};

struct scheduler;

/* Devices are opened when there is first something to play. `cluster` may be NULL. `wakeup` is rung
 * whenever a step is due. */
struct scheduler *scheduler_create(struct device_request request, struct cluster *cluster,
                                   struct cache *cache, sem_t *wakeup,
                                   const struct observer *observer);

/* Waits for launches in progress, but not for builds. */
void scheduler_destroy(struct scheduler *scheduler);

/* For any thread but the main one. Returns once every game is taken in, or false once the scheduler
 * has stopped. The job's tables are made first, on the caller's thread. */
bool scheduler_play(struct scheduler *scheduler, const struct order *order);

/* Collects launches and makes new ones. If more orders are on their way, a small launch waits a
 * moment for them. Fails when no worker is left. */
bool scheduler_step(struct scheduler *scheduler, bool expects_orders, struct error *error);

/* How soon a step is due even if the wakeup does not ring. */
double scheduler_patience(const struct scheduler *scheduler);

/* Whether the orders in hand would leave a worker short of games. */
bool scheduler_wants_orders(struct scheduler *scheduler);

/* Whether any worker is building a kernel. */
bool scheduler_is_building(const struct scheduler *scheduler);

/* The threads that are waiting for an order. */
size_t scheduler_waiting(struct scheduler *scheduler);

/* Saves every order, and returns the first failure. */
bool scheduler_save(struct scheduler *scheduler, struct error *error);

/* Ends every order, now and from now on. */
void scheduler_stop(struct scheduler *scheduler);

const struct workers *scheduler_workers(const struct scheduler *scheduler);

#endif
