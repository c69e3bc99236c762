/* Takes a batch through its steps: train, solve, play and conclude. */
#ifndef CHIPS_STUDY_STEPS_H
#define CHIPS_STUDY_STEPS_H

#include "study/group.h"

/* The first does all that comes before the games, and requests them. The second waits for them, and
 * does the rest. One thread must call both, and may see to other batches in between. A failure sets
 * the batch's `error`, unless the run is being stopped. */
void steps_begin(struct batch *batch);
void steps_finish(struct batch *batch);

#endif
