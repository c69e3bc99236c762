/* Completes the records of a batch: loads the games that are stored, and has the scheduler play
 * only the missing ones. Counts are checked at every stage: as they are loaded, after each launch,
 * and as a running total. A failure sets the batch's `error`, unless the run is being stopped. */
#ifndef CHIPS_STUDY_PLAY_H
#define CHIPS_STUDY_PLAY_H

#include "study/group.h"

/* Sets every record to what the checkpoint has of its wanted games. */
bool play_load(struct batch *batch);

/* Checks the loaded counts, and plays the missing games. Points that lack the same games share a
 * job. While a point trains, its learner's job is given as `training`; otherwise that is NULL. */
bool play_missing(struct batch *batch, const struct job *training);

/* The two halves of play_missing(). The first requests the first job and does not wait for it, so
 * the thread can do other work before the second. */
void play_begin(struct batch *batch, const struct job *training);
bool play_finish(struct batch *batch, const struct job *training);

/* Checks each record's total counts, which can reveal a bias too slight to show in one launch, and
 * saves them. If they fail, they are all discarded, since there is no telling which are wrong. */
bool play_check_totals(struct batch *batch);

#endif
