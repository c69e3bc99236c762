/* What strategies gain in the mixes of mixes.h, as a table and in words. */
#ifndef CHIPS_ANALYSIS_GAINS_H
#define CHIPS_ANALYSIS_GAINS_H

#include "analysis/shares.h"

/* A row for each mix or, past `most_rows`, for each strategy. Returns false if there is no mix. */
bool gains_grid(const struct pools *pools, size_t most_rows, struct titled_grid *titled);

/* A line for each sentence. */
void gains_say(const struct pools *pools, FILE *file);

#endif
