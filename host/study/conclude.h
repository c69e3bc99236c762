/* The last step for a point: makes its result from its counts and exact values, and writes any
 * policy that it learned to a file. */
#ifndef CHIPS_STUDY_CONCLUDE_H
#define CHIPS_STUDY_CONCLUDE_H

#include "study/group.h"

/* Sets the point's `result` and `json`. A failure sets the batch's `error`. */
bool conclude(struct batch *batch, struct point_state *state);

#endif
