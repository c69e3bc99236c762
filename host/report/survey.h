/* The survey is the set of pools that charts are drawn from, with the coordinates of each in every
 * dimension (dimension.h). A very large sweep is thinned out evenly. */
#ifndef CHIPS_REPORT_SURVEY_H
#define CHIPS_REPORT_SURVEY_H

#include "analysis/training.h"
#include "report/dimension.h"

/* A pool that the charts may show. */
struct survey_cell {
    uint32_t pool;
    uint32_t *places; /* The index of its value in each dimension. */
    uint32_t scale;   /* The index of its kind of score. */
    uint32_t seeds;
    struct pooled_training training;
};

struct survey {
    const struct pools *pools;
    size_t scale_count;
    struct dimension dimensions[MAX_DIMENSIONS];
    size_t dimension_count;
    struct survey_cell *cells;
    size_t cell_count;
    uint32_t *places; /* The storage for every pool's `places`, one pool after another. */
};

#define EACH_CELL(cell, survey)                                                                    \
    for (const struct survey_cell *(cell) = (survey)->cells;                                       \
         (cell) < (survey)->cells + (survey)->cell_count; (cell)++)

/* `zipped` has the keys that are swept together. The pools and trainings must outlast the survey.
 */
struct survey *survey_create(const struct pools *pools, const struct trainings *trainings,
                             const struct settings *zipped);
void survey_destroy(struct survey *survey);

#endif
