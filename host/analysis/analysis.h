/* All that the tables, the finding and the charts need to know of a run, gathered in one pass over
 * its results. The terminal and the page both start from this. */
#ifndef CHIPS_ANALYSIS_ANALYSIS_H
#define CHIPS_ANALYSIS_ANALYSIS_H

#include "analysis/pool.h"

/* Starts zeroed, apart from `most_rows` and the pools' `wording`. */
struct analysis {
    size_t most_rows; /* That a table may have. */
    size_t points;
    struct result **rows; /* The first `most_rows` results. */
    uint32_t *row_pools;  /* The pool of each of those. */
    size_t row_count;
    struct pools pools;
    size_t capped;    /* The points whose cap on games came before their precision. */
    double largest_z; /* In size. NaN if no point has a z. */
};

/* The analysis shares the result, so the caller may destroy it at once. Returns its pool. */
uint32_t analysis_add(struct analysis *analysis, const struct result *result);
void analysis_free(struct analysis *analysis);

/* Whether a table can have a row for every point or, in a match, for every pool. */
bool analysis_is_small(const struct analysis *analysis);

/* Whether a measure is an optional one that some point has. It is then ranked besides the first. */
bool analysis_also_ranks(const struct analysis *analysis, unsigned measure);

#endif
