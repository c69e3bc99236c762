/* Takes a group through its steps, on a thread of its own: train, solve, play and conclude. */
#ifndef CHIPS_STUDY_STEPS_H
#define CHIPS_STUDY_STEPS_H

#include "study/group.h"

/* A failure sets the group's `error`, unless the run is being stopped. */
void steps_take(struct group *group);

#endif
