/* Learning curves and tuned weights for the report, pooled over the seeds. */
#ifndef CHIPS_ANALYSIS_TRAINING_H
#define CHIPS_ANALYSIS_TRAINING_H

#include "analysis/pool.h"

struct pooled_round {
    double training_games;
    /* The policy's exact mean, its gap to optimal play, and its lead over Fewest. */
    struct moments mean, gap, lead;
};

struct pooled_training {
    uint32_t seeds;
    double optimal_mean;
    struct pooled_round *rounds;
    size_t round_count;      /* 0 for a pool that does not learn. */
    struct moments *weights; /* The tuned weights, by chip value, or NULL. */
};

/* Starts zeroed. */
struct trainings {
    struct pooled_training *item; /* Indexed by pool, up to the last pool that learns. */
    size_t count, capacity;
};

/* Call this just after pools_add() has put the result in `pool`. */
void trainings_add(struct trainings *trainings, const struct pools *pools, uint32_t pool,
                   const struct result *result);
struct pooled_training trainings_of(const struct trainings *trainings, uint32_t pool);
void trainings_free(struct trainings *trainings);

#endif
