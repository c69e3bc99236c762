/* Takes a point's learner through its rounds. */
#ifndef CHIPS_STUDY_TRAIN_H
#define CHIPS_STUDY_TRAIN_H

#include "results/result.h"
#include "study/play.h"

/* Gives `trained` the line-up with what was learned, for the caller to release. With `rounds`,
 * which has room for them all, the solver also grades the policy after each. */
bool train(struct shared *shared, const struct point *point, struct lineup *trained,
           struct round_result *rounds, struct error *error);

#endif
