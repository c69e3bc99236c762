/* The report's charts of training: learning curves and tuned weights, pooled over the seeds. */
#ifndef CHIPS_REPORT_HTML_TRAINING_CHARTS_H
#define CHIPS_REPORT_HTML_TRAINING_CHARTS_H

#include "report/analysis/pool.h"
#include "report/html/page.h"

/* What the charts need of each learner's results. Starts zeroed. */
struct trainings {
    struct pooled_training *item; /* Indexed by pool, up to the last pool that learns. */
    size_t count, capacity;
};

/* Call this just after pools_add() has put the result in `pool`. */
void trainings_add(struct trainings *trainings, const struct pools *pools, uint32_t pool,
                   const struct result *result);
void trainings_free(struct trainings *trainings);

/* Adds a section for each chart that applies to the run. */
void training_charts_draw(struct page *page, const struct pools *pools,
                          const struct trainings *trainings);

#endif
