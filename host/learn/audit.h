/* What every counter of a training round should come to, so that a device's tallies can be checked
 * like any other result. This only ever accepts or rejects tallies; the learner does not see it. */
#ifndef CHIPS_LEARN_AUDIT_H
#define CHIPS_LEARN_AUDIT_H

#include "sim/graph.h"
#include "sim/job.h"

/* By counter, its expected gain per game; the caller frees the array. NULL for a graph that is too
 * large to keep its edges, which only the reference engine plays. */
double *audit_training(const struct game *game, const struct graph *graph,
                       const struct training *training);

#endif
