/* What a run found, in words: which is better, by how much, and how surely. */
#ifndef CHIPS_RESULTS_FINDING_H
#define CHIPS_RESULTS_FINDING_H

#include "results/pool.h"

#include <stdio.h>

/* A line for each sentence. There must be a pool. */
void finding_write(const struct pools *pools, FILE *file);

#endif
