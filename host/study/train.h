/* Trains a point's learner, round by round. Rounds that the checkpoint holds are not played
 * again. */
#ifndef CHIPS_STUDY_TRAIN_H
#define CHIPS_STUDY_TRAIN_H

#include "results/result.h"
#include "study/play.h"

/* Sets `trained` to the line-up with what was learned, for the caller to release. `rounds` is NULL,
 * or has room for every round. It then gets each round's figures, including the policy's exact mean
 * where that is computed. `next` is as in struct job. */
bool train(struct shared *shared, const struct point *point, struct job *next,
           struct lineup *trained, struct round_result *rounds, struct error *error);

#endif
