/* The scheduler cuts ranges of games into launches, hands those to workers as they become free, and
 * passes the counts back. Any thread but the main one may submit a request and wait for it. The
 * main thread does everything else, in scheduler_step(). */
#ifndef CHIPS_ENGINE_SCHEDULE_SCHEDULER_H
#define CHIPS_ENGINE_SCHEDULE_SCHEDULER_H

#include "engine/schedule/workers.h"
#include "engine/sim/counts.h"

/* A request to play a range of a job's games. Its callbacks run on the main thread,
 * from when it is submitted until it has been waited for. */
struct play_request {
    struct job *job;
    struct range games;
    size_t priority; /* The request with the lowest number is played first. */
    void *context;

    /* Receives the counts of one chunk of the range. If it returns false, the worker is dropped and
     * another plays those games. */
    bool (*take)(void *context, const struct game_chunk *chunk, struct error *error);

    /* Writes the counts received so far to the checkpoint. */
    bool (*save)(void *context, struct error *error);

    /* These are the scheduler's, and start zeroed. */
    const void *prepared;
    struct cost cost;
    struct ranges unassigned;
    uint64_t games_left; /* The games whose counts have not come back yet. */
    struct semaphore *is_over;
};

struct scheduler;

/* Devices are not opened until there is something to play. `cluster` may be NULL. The bell
 * `wakeup` rings whenever scheduler_step() has work to do. */
struct scheduler *scheduler_create(struct device_request request, struct cluster *cluster,
                                   struct cache *cache, struct bell *wakeup,
                                   const struct observer *observer);

/* Waits for launches in progress, but not for kernel builds. */
void scheduler_destroy(struct scheduler *scheduler);

/* Builds the job's lookup tables on the calling thread, which must not be the main one, and submits
 * the request. That thread must then wait for it. */
void scheduler_submit(struct scheduler *scheduler, struct play_request *request);

/* Blocks until all the request's games are counted. Returns false if the scheduler stops first. */
bool scheduler_await(struct scheduler *scheduler, struct play_request *request);

/* Collects finished launches and submits new ones. With `expects_requests`, a launch that is not
 * full waits a moment for more requests. Fails when no worker is left. */
bool scheduler_step(struct scheduler *scheduler, bool expects_requests, struct error *error);

/* The most seconds to wait for `wakeup` before calling scheduler_step() again. */
double scheduler_patience(const struct scheduler *scheduler);

/* Whether the open requests have too few games left to give every worker a full launch. */
bool scheduler_wants_requests(struct scheduler *scheduler);

/* Whether any worker is building a kernel. */
bool scheduler_is_building(const struct scheduler *scheduler);

/* Returns how many threads are waiting for their requests to be played. */
size_t scheduler_waiting(struct scheduler *scheduler);

/* Calls `save` of every open request, and reports the first failure. */
bool scheduler_save(struct scheduler *scheduler, struct error *error);

/* Makes every current and future call of scheduler_await() return without playing more. */
void scheduler_stop(struct scheduler *scheduler);

const struct workers *scheduler_workers(const struct scheduler *scheduler);

#endif
