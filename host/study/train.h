/* A learned point's policy, for a command that only wants to look at it. */
#ifndef CHIPS_RUN_TRAIN_H
#define CHIPS_RUN_TRAIN_H

#include "base/observer.h"
#include "schedule/crew.h"
#include "study/experiment.h"

/* Takes the experiment to the end of its training. Rounds that a run stored in `folder` are read
 * from there, and the rest are played on one device. Nothing is written. */
bool train_experiment(struct experiment *experiment, const char *folder,
                      struct crew_request request, const struct observer *observer,
                      struct error *error);

#endif
