/* The survey is the set of pools that charts are drawn from, with the coordinates of each in every
 * dimension (dimension.h). A very large sweep is thinned out evenly. */
#ifndef CHIPS_REPORT_SURVEY_H
#define CHIPS_REPORT_SURVEY_H

#include "report/dimension.h"

struct pooled_round {
    double training_games;
    /* The policy's exact mean, its gap to optimal play, and its lead over Fewest. */
    struct moments mean, gap, lead;
};

/* A learning curve and tuned weights, pooled over the seeds. */
struct pooled_training {
    uint32_t seeds;
    double optimal_mean;
    struct pooled_round *rounds;
    size_t round_count;      /* 0 for a pool that does not learn. */
    struct moments *weights; /* The tuned weights, by chip value, or NULL. */
};

/* A pool that the charts may show. */
struct survey_cell {
    uint32_t pool;
    uint32_t *places; /* The index of its value in each dimension. */
    uint32_t scale;   /* The index of its kind of score. */
    uint32_t seeds;
    struct pooled_training training;
};

/* Starts zeroed, apart from `pools`. */
struct survey {
    const struct pools *pools;
    struct pooled_training *trainings; /* Indexed by pool, up to the last pool that learns. */
    size_t training_count, training_capacity;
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

/* Call this just after pools_add() has put the result in `pool`. */
void survey_add(struct survey *survey, uint32_t pool, const struct result *result);

/* Makes the cells, after the last result. `zip` is the config's `sweep.zip`, or NULL. */
void survey_finish(struct survey *survey, json_t *zip);
void survey_free(struct survey *survey);

#endif
