/* Carries out a run: takes every point of a study from its config to its row in the result files.
 * The commands `run`, `solve` and `merge` all come here. */
#ifndef CHIPS_STUDY_RUN_RUN_H
#define CHIPS_STUDY_RUN_RUN_H

#include "study/run/state.h"

/* Plays whatever the folder's checkpoint lacks, and writes the files that the aim calls for. On a
 * signal it fails with STATUS_SIGNAL plus the signal's number. */
bool run_study(struct run *run, struct error *error);

/* Trains a point's learner into `run->trained`. Rounds that a run stored in `folder` are read from
 * there, and nothing is written. Set only the run's `devices`, `observer` and `stop`. */
bool run_training(struct run *run, const struct point *point, const char *folder,
                  struct error *error);

#endif
