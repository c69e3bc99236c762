/* Shows verdicts as a CSV file for programs, and as a table for people. */
#ifndef CHIPS_ANALYSIS_VERDICT_TABLES_H
#define CHIPS_ANALYSIS_VERDICT_TABLES_H

#include "analysis/verdicts.h"
#include "base/grid.h"

/* Writes every verdict. Rates are fractions, as in the result files. */
void verdicts_write_csv(const struct pools *pools, FILE *file);

/* Makes a table of the first `most_rows` cases that have a runner-up. It is zeroed if the finding
 * says as much, because there is one such case or one strategy wins them all. */
struct titled_grid verdicts_grid(const struct verdicts *family, size_t most_rows);

#endif
