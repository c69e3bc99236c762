/* Completes the records of a batch: loads the games that are stored, and has the scheduler play
 * only the missing ones. Counts are checked at every stage: as they are loaded, after each launch,
 * and as a running total. A failure sets the batch's `error`, unless the run is being stopped. */
#ifndef CHIPS_STUDY_RUN_PLAY_H
#define CHIPS_STUDY_RUN_PLAY_H

#include "study/run/state.h"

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

/* Fails if a noticeable share of the matches ran into the default limit on rounds. */
bool play_check_match_ends(struct batch *batch);

/* ---- Playing to a precision ---- */

/* Sequential sampling. A point that has a precision plays stages of games until the half-width of
 * its 95% confidence interval is at most that precision. Stages can end only at a fixed series of
 * game counts, and each decision depends only on the games before it, so every run stops at the
 * same place. */

/* Adds a stage to the wanted games of each record that is not precise enough yet, up to its cap.
 * The records must be complete. Sets each point's `lacks_precision`, and returns whether any
 * record was extended. */
bool precision_extend(struct batch *batch);

/* Once the first stage is played, plays the further ones that the precision calls for. */
bool precision_play_on(struct batch *batch);

#endif
