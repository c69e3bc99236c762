/* The main thread's loop. It cuts a study into batches (state.h), and runs enough of them at once
 * to keep the workers busy. Batches finish in any order, but their results are written in the
 * study's order. */
#ifndef CHIPS_STUDY_RUN_DISPATCH_H
#define CHIPS_STUDY_RUN_DISPATCH_H

#include "study/run/state.h"

/* What is done with each batch. */
struct batch_steps {
    /* One thread calls both of these, and may see to other batches in between. The first requests
     * the games, and the second waits for them. A failure sets the batch's `error`, unless the run
     * is being stopped. */
    void (*begin)(struct batch *batch);
    void (*finish)(struct batch *batch);

    /* The main thread calls this for each finished batch, in the study's order. */
    bool (*write)(const struct batch *batch, struct error *error);
};

struct dispatch;

struct dispatch *dispatch_create(struct run *run, const struct batch_steps *steps);

/* Returns when every point is delivered, or at the first failure or signal. No counts are accepted
 * after that. The counts of open requests are then in the checkpoint; a batch whose request has
 * just ended saves its own before dispatch_destroy() returns. */
bool dispatch_run(struct dispatch *dispatch, struct error *error);

/* Waits for threads that are still at work. */
void dispatch_destroy(struct dispatch *dispatch);

#endif
