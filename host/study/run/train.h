/* Trains the strategies that learn, round by round, and saves what they learned. Rounds that the
 * checkpoint holds are not played again. A failure sets the batch's `error`, unless the run is
 * being stopped. */
#ifndef CHIPS_STUDY_RUN_TRAIN_H
#define CHIPS_STUDY_RUN_TRAIN_H

#include "study/run/state.h"

/* Sets each point's `lineup` to the configured one with whatever that learns, and its `rounds` to
 * each round's figures. */
bool train_learners(struct batch *batch);

/* Writes the policy of each seat that learned to a file, and sets `files[seat]` to its name. The
 * caller frees the names. */
bool train_save_policies(struct batch *batch, const struct point_state *state,
                         char *files[MAX_SEATS]);

#endif
