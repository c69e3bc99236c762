/* What every counter of a training round should come to, so that a device's tallies can be checked
 * like any other result. This only ever accepts or rejects tallies; the learner does not see it. */
#ifndef CHIPS_LEARN_AUDIT_H
#define CHIPS_LEARN_AUDIT_H

#include "sim/graph.h"
#include "sim/job.h"

/* By counter, its expected gain per game; the caller frees the array. */
double *audit_training(const struct policy *policy, const struct graph *graph,
                       const struct training *training);

#endif
