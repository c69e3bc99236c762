/* Sequential sampling: a point with a precision plays batches of games until its mean is known well
 * enough. Batches end only at a fixed series of numbers of games, and each decision rests only on
 * the counts of the games before it, so every run stops at the same place. */
#ifndef CHIPS_STUDY_PRECISION_H
#define CHIPS_STUDY_PRECISION_H

#include "study/scoring.h"

/* Plays the games that are wanted and, with a precision, the further batches that it calls for. */
bool precision_play(struct shared *shared, struct scored_points *scored, struct error *error);

/* Given complete records, extends the wanted games of those that are not precise yet by a batch, up
 * to their cap. Returns whether any was extended. Sets each point's `lacks_precision`. */
bool precision_extend(struct scored_points *scored);

/* The games to have at the next decision. If the mean is known well enough, those that it has. */
uint64_t precision_next_stop(struct spread spread, double precision);

#endif
