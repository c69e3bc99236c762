/* Sequential sampling. A point that has a precision plays stages of games until the half-width of
 * its 95% confidence interval is at most that precision. Stages can end only at a fixed series of
 * game counts, and each decision depends only on the games before it, so every run stops at the
 * same place. */
#ifndef CHIPS_STUDY_PRECISION_H
#define CHIPS_STUDY_PRECISION_H

#include "study/group.h"

/* Adds a stage to the wanted games of each record that is not precise enough yet, up to its cap.
 * The records must be complete. Sets each point's `lacks_precision`, and returns whether any
 * record was extended. */
bool precision_extend(struct batch *batch);

/* Once the first stage is played, plays the further ones that the precision calls for. */
bool precision_play_on(struct batch *batch);

#endif
