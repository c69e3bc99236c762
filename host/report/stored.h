/* Reads the results of a finished run back into an analysis, for `chips report` and `chips show`.
 */
#ifndef CHIPS_REPORT_STORED_H
#define CHIPS_REPORT_STORED_H

#include "analysis/analysis.h"
#include "results/files.h"

/* Is called for each result, with its histogram, once that is in the analysis. */
typedef void visit_stored(void *context, json_t *config, const struct result *result,
                          uint32_t pool);

/* `path` is the run's results.json. `rank_by` is the measure to use in place of each point's own.
 * That and `visit` may be NULL. Fails if the file has no points, or none that has that measure. */
bool stored_analyse(const char *path, const char *rank_by, visit_stored *visit, void *context,
                    struct analysis *analysis, struct error *error);

#endif
