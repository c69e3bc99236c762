/* Which tables sum a run up, and its finding in words. */
#ifndef CHIPS_ANALYSIS_TABLES_H
#define CHIPS_ANALYSIS_TABLES_H

#include "analysis/analysis.h"
#include "base/grid.h"

/* What the run found, as plain text with a newline between sentences. It can be empty. The caller
 * frees it. */
char *tables_finding(const struct analysis *analysis);

enum { MOST_GRIDS = 3 + 3 * MAX_MEASURES };

/* Writes all the tables, in order, and returns how many there are. */
size_t tables_make(const struct analysis *analysis, struct titled_grid *grids);

/* Prints the first table with no title, for scripts. The others and then the finding follow, each
 * after an empty line. */
void tables_print(const struct analysis *analysis, FILE *file);

#endif
