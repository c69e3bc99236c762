/* What learners did in each round, and the weights that they tuned, pooled over the seeds. */
#ifndef CHIPS_ANALYSIS_TRAINING_H
#define CHIPS_ANALYSIS_TRAINING_H

#include "analysis/pool.h"

struct pooled_round {
    double training_games;
    struct moments mean, gap, lead; /* The exact mean, its gap to optimal play, and the lead. */
};

struct pooled_training {
    double optimal_mean;
    struct pooled_round *rounds;
    size_t round_count;      /* 0 for a pool that does not learn. */
    struct moments *weights; /* By chip value. NULL unless they were tuned. */
};

/* Starts zeroed. */
struct trainings {
    struct pooled_training *item; /* By pool, as far as the last one that learns. */
    size_t count, capacity;
};

/* For a result that has just been added to this pool. */
void trainings_add(struct trainings *trainings, const struct pools *pools, uint32_t pool,
                   const struct result *result);
struct pooled_training trainings_of(const struct trainings *trainings, uint32_t pool);
void trainings_free(struct trainings *trainings);

#endif
