/* Computes the expected value of every counter of a training round, so that a device's tallies can
 * be checked like any other result. These values only accept or reject tallies. Nothing is learned
 * from them. */
#ifndef CHIPS_STUDY_LEARN_AUDIT_H
#define CHIPS_STUDY_LEARN_AUDIT_H

#include "engine/sim/graph.h"
#include "engine/sim/job.h"

/* Returns each counter's expected gain per game, in the order of counts_encode(). The caller frees
 * the array. It returns NULL on a large board, and for a round whose games are so few that most
 * tallies stay empty. The audit would take longer than the round there, and prove little, so the
 * reference engine must replay samples of the games instead. */
double *audit_training(const struct game *game, const struct graph *graph,
                       const struct training *training, uint64_t games);

#endif
