#include "analysis/training.h"

#include "base/memory.h"

#include <math.h>

/* Two equally good policies can differ by the rounding of the solver's sums. */
static double gap_of(const struct round_result *round) {
    return fabs(round->gap_to_optimal) <= 1e-13 * fabs(round->optimal_mean) ? 0
                                                                            : round->gap_to_optimal;
}

void trainings_add(struct trainings *trainings, const struct pools *pools, uint32_t pool,
                   const struct result *result) {
    uint32_t seeds = pools->item[pool].sample.seeds;
    if (!result->round_count || trainings_of(trainings, pool).seeds == seeds)
        return;
    RESERVE(trainings->item, trainings->capacity, (size_t)pool + 1);
    while (trainings->count <= pool)
        trainings->item[trainings->count++] = (struct pooled_training){0};
    struct pooled_training *training = &trainings->item[pool];
    if (!training->round_count)
        *training = (struct pooled_training){
            0, result->rounds->optimal_mean, NEW_ARRAY(struct pooled_round, result->round_count),
            result->round_count,
            result->weights ? NEW_ARRAY(struct moments, MAX_CHIP_VALUE + 1) : NULL};
    training->seeds = seeds;
    for (size_t i = 0; i < training->round_count && i < result->round_count; i++) {
        training->rounds[i].training_games = result->rounds[i].training_games;
        moments_add(&training->rounds[i].mean, seeds, result->rounds[i].exact_mean);
        moments_add(&training->rounds[i].gap, seeds, gap_of(&result->rounds[i]));
        moments_add(&training->rounds[i].lead, seeds, result->rounds[i].lead);
    }
    for (unsigned value = 0; training->weights && result->weights && value <= MAX_CHIP_VALUE;
         value++)
        moments_add(&training->weights[value], seeds, result->weights[value]);
}

struct pooled_training trainings_of(const struct trainings *trainings, uint32_t pool) {
    return pool < trainings->count ? trainings->item[pool] : (struct pooled_training){0};
}

void trainings_free(struct trainings *trainings) {
    for (size_t i = 0; i < trainings->count; i++) {
        free(trainings->item[i].rounds);
        free(trainings->item[i].weights);
    }
    free(trainings->item);
}
