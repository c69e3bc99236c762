/* The last step for a point: makes its result from its counts and exact values, and writes any
 * policy that it learned to a file. */
#ifndef CHIPS_STUDY_CONCLUDE_H
#define CHIPS_STUDY_CONCLUDE_H

#include "study/group.h"

/* Sets the member's `result` and `json`. A failure sets the group's `error`. */
bool conclude(struct group *group, struct member *member);

#endif
