/* Takes a group through its steps: train, solve, play and conclude. */
#ifndef CHIPS_STUDY_STEPS_H
#define CHIPS_STUDY_STEPS_H

#include "study/group.h"

/* The first does all that comes before the games, and orders them. The second waits for them, and
 * does the rest. One thread must call both, and may see to other groups in between. A failure sets
 * the group's `error`, unless the run is being stopped. */
void steps_begin(struct group *group);
void steps_finish(struct group *group);

#endif
