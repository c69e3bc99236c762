/* Reads the results of a finished run back into an analysis, for `chips report` and `chips show`.
 */
#ifndef CHIPS_REPORT_STORED_H
#define CHIPS_REPORT_STORED_H

#include "analysis/analysis.h"
#include "results/files.h"

struct stored_request {
    const char *path;    /* The run's results.json. */
    const char *rank_by; /* The measure to use in place of each point's own, or NULL. */
    /* If set, this is called for each result, with its histogram, once that is in the
     * analysis. */
    void (*visit)(void *context, const struct results_head *head, const struct result *result,
                  uint32_t pool);
    void *context;
};

/* Fails if the file has no points, or none that has the measure `rank_by`. */
bool stored_analyse(struct stored_request request, struct analysis *analysis, struct error *error);

#endif
