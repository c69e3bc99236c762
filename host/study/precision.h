/* Sequential sampling. A point that has a precision plays batches of games until the half-width of
 * its 95% confidence interval is at most that precision. Batches can end only at a fixed series of
 * game counts, and each decision depends only on the games before it, so every run stops at the
 * same place. */
#ifndef CHIPS_STUDY_PRECISION_H
#define CHIPS_STUDY_PRECISION_H

#include "study/scoring.h"

/* Plays the games that are wanted and, with a precision, the further batches that it calls for. */
bool precision_play(struct shared *shared, struct scored_points *scored, struct error *error);

/* Adds a batch to the wanted games of each record that is not precise enough yet, up to its cap.
 * The records must be complete. Sets each point's `lacks_precision`, and returns whether any record
 * was extended. */
bool precision_extend(struct scored_points *scored);

/* Returns the total number of games at which to test the precision next, or `spread.games` if it
 * has been reached. */
uint64_t precision_next_stop(struct spread spread, double precision);

#endif
