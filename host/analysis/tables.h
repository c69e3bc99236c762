/* The tables that sum a run up. The terminal and the page show these. */
#ifndef CHIPS_ANALYSIS_TABLES_H
#define CHIPS_ANALYSIS_TABLES_H

#include "analysis/analysis.h"
#include "analysis/verdicts.h"
#include "base/grid.h"

enum { MOST_GRIDS = 3 + 2 * MAX_MEASURES };

struct summary {
    struct titled_grid grids[MOST_GRIDS]; /* In the order in which they are shown. */
    size_t count;
};

/* The caller prints each grid, which frees it, and frees the titles. */
struct summary tables_summarize(const struct analysis *analysis, const struct verdicts *verdicts);

/* Prints the first table with no title, for scripts. The others and then the finding follow, each
 * after an empty line. */
void tables_print(const struct analysis *analysis, FILE *file);

#endif
