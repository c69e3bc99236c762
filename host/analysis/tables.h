/* Chooses the tables that sum up a run, and assembles its finding: the conclusion in words. */
#ifndef CHIPS_ANALYSIS_TABLES_H
#define CHIPS_ANALYSIS_TABLES_H

#include "analysis/analysis.h"
#include "base/grid.h"

/* Returns the finding as plain text, with a newline between sentences. It can be empty. The caller
 * frees it. */
char *tables_finding(const struct analysis *analysis);

enum { MOST_GRIDS = 3 + 3 * MAX_MEASURES };

/* Fills `grids`, which must have room for MOST_GRIDS, and returns how many tables there are. */
size_t tables_make(const struct analysis *analysis, struct titled_grid *grids);

/* Prints the first table with no title, for scripts. The others and then the finding follow, each
 * after an empty line. */
void tables_print(const struct analysis *analysis, FILE *file);

#endif
