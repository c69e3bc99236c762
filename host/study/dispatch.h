/* Cuts a study into groups, and keeps as many at work as the workers need. They finish in any
 * order, and are delivered in the study's. This is the main thread's loop. */
#ifndef CHIPS_STUDY_DISPATCH_H
#define CHIPS_STUDY_DISPATCH_H

#include "base/stop.h"
#include "study/group.h"
#include "study/split.h"

struct dispatch_request {
    const struct study *study;
    const struct slice *slices; /* NULL for all the games of every point. */
    size_t slice_count;
    enum aim aim;
    struct shared *shared;
    struct folder *folder;
    sem_t *wakeup; /* The scheduler's. */
    const struct stop *stop;

    void *context;
    bool (*deliver)(void *context, const struct member *member, struct error *error);
};

struct dispatch;

struct dispatch *dispatch_create(struct dispatch_request request);

/* Returns when every point is delivered, or at the first failure or signal. Either way no more
 * counts are taken in. Those of open orders are in the checkpoint; a group whose order has just
 * ended saves its own, by the time that dispatch_destroy() returns. */
bool dispatch_run(struct dispatch *dispatch, struct error *error);

/* Waits for threads that are still at work. */
void dispatch_destroy(struct dispatch *dispatch);

#endif
