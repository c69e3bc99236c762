/* Writes replicates.csv, which has each pool's mean and standard deviation over its seeds. */
#ifndef CHIPS_ANALYSIS_REPLICATES_H
#define CHIPS_ANALYSIS_REPLICATES_H

#include "analysis/pool.h"
#include "results/files.h"

/* Does nothing unless `seed` is swept. The file is committed with the other results. */
bool replicates_write(const struct pools *pools, struct results *results, struct error *error);

#endif
