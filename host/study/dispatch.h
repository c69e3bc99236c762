/* The main thread's loop. It cuts a study into groups (group.h), and runs enough of them at once to
 * keep the workers busy. Groups finish in any order, but their points are delivered in the study's
 * order. */
#ifndef CHIPS_STUDY_DISPATCH_H
#define CHIPS_STUDY_DISPATCH_H

#include "base/stop.h"
#include "study/group.h"
#include "study/split.h"

struct dispatch_request {
    const struct study *study;
    const struct slice *slices; /* A shard's games, or NULL for all the games of every point. */
    size_t slice_count;
    enum aim aim;
    struct shared *shared;
    struct folder *folder;
    struct semaphore *wakeup; /* The semaphore that the scheduler was created with. */
    const struct stop *stop;

    void *context;
    /* Each point goes to `prepare` on its group's thread, and then to `deliver` on the main one. */
    void (*prepare)(void *context, struct member *member);
    bool (*deliver)(void *context, const struct member *member, struct error *error);
};

struct dispatch;

struct dispatch *dispatch_create(struct dispatch_request request);

/* Returns when every point is delivered, or at the first failure or signal. No counts are accepted
 * after that. The counts of open orders are then in the checkpoint; a group whose order has just
 * ended saves its own before dispatch_destroy() returns. */
bool dispatch_run(struct dispatch *dispatch, struct error *error);

/* Waits for threads that are still at work. */
void dispatch_destroy(struct dispatch *dispatch);

#endif
