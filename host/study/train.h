/* Trains a point's learner, round by round. Rounds that the checkpoint holds are not played
 * again. */
#ifndef CHIPS_STUDY_TRAIN_H
#define CHIPS_STUDY_TRAIN_H

#include "study/group.h"

/* Sets the point's `lineup` to its point's, with whatever that learns, and its `rounds` to each
 * round's figures. A failure sets the batch's `error`, unless the run is being stopped. */
bool train(struct batch *batch, struct point_state *state);

#endif
