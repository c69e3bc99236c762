/* Computes the expected value of every counter of a training round, so that a device's tallies can
 * be checked like any other result. These values only accept or reject tallies. Nothing is learned
 * from them. */
#ifndef CHIPS_LEARN_AUDIT_H
#define CHIPS_LEARN_AUDIT_H

#include "sim/graph.h"
#include "sim/job.h"

/* Returns each counter's expected gain per game. The caller frees the array. */
double *audit_training(const struct policy *policy, const struct graph *graph,
                       const struct training *training);

#endif
