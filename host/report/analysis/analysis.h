/* Gathers, in one pass over a run's results, all that is needed for its tables, its charts and its
 * finding (the conclusion in words). The results come from a run as it goes, or from the
 * results.json of a finished one. */
#ifndef CHIPS_REPORT_ANALYSIS_ANALYSIS_H
#define CHIPS_REPORT_ANALYSIS_ANALYSIS_H

#include "base/error.h"
#include "report/analysis/pool.h"

/* Starts zeroed, apart from `most_rows`. */
struct analysis {
    size_t most_rows; /* The most rows that a table may have. */
    size_t points;
    struct result **rows; /* The first `most_rows` results. */
    uint32_t *row_pools;  /* The pool (pool.h) of each of those results. */
    size_t row_count;
    struct pools pools;
    size_t capped;    /* How many points hit their cap on games before reaching their precision. */
    double largest_z; /* The largest absolute z-score, or NaN if no point has one. */
};

/* Returns the result's pool. The analysis takes its own reference if it keeps the result, so the
 * caller may destroy it at once. */
uint32_t analysis_add(struct analysis *analysis, const struct result *result);
void analysis_free(struct analysis *analysis);

/* Whether a table can have a row for every point or, in a match, for every pool. */
bool analysis_is_small(const struct analysis *analysis);

/* Is called for each stored result, with its histogram, once that is in the analysis. */
typedef void visit_stored(void *context, json_t *config, const struct result *result,
                          uint32_t pool);

/* Adds every result of the results.json at `path`. `rank_by` is the measure to use in place of each
 * point's own. That and `visit` may be NULL. Fails if the file has no points, or none that has that
 * measure. */
bool analysis_read(struct analysis *analysis, const char *path, const char *rank_by,
                   visit_stored *visit, void *context, struct error *error);

#endif
