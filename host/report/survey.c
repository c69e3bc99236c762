#include "report/survey.h"

#include "base/memory.h"

#include <math.h>

/* The most cells to keep, with each round of training counted as one more. */
enum { MOST_WEIGHT = 1 << 16 };

static struct pooled_training training_of(const struct survey *survey, uint32_t pool) {
    return pool < survey->training_count ? survey->trainings[pool] : (struct pooled_training){0};
}

/* Two equally good policies can differ by the rounding of the solver's sums. */
static double gap_of(const struct round_result *round) {
    return fabs(round->gap_to_optimal) <= 1e-13 * fabs(round->optimal_mean) ? 0
                                                                            : round->gap_to_optimal;
}

void survey_add(struct survey *survey, uint32_t pool, const struct result *result) {
    uint32_t seeds = survey->pools->item[pool].sample.seeds;
    if (!result->round_count || training_of(survey, pool).seeds == seeds)
        return;
    RESERVE(survey->trainings, survey->training_capacity, (size_t)pool + 1);
    while (survey->training_count <= pool)
        survey->trainings[survey->training_count++] = (struct pooled_training){0};
    struct pooled_training *training = &survey->trainings[pool];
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

static bool is_kept(const struct survey *survey, const uint32_t *places) {
    for (size_t i = 0; i < survey->dimension_count; i++)
        if (places[i] % survey->dimensions[i].stride)
            return false;
    return true;
}

/* Makes a cell of each pool that the strides keep, and returns the weight of those. */
static size_t keep_cells(struct survey *survey) {
    const struct pools *pools = survey->pools;
    size_t weight = survey->cell_count = 0;
    for (uint32_t pool = 0; pool < pools->count && survey->cell_count <= MOST_WEIGHT; pool++) {
        struct survey_cell cell = {pool, survey->places + pool * survey->dimension_count,
                                   pool_place(pools, pool)[pools->factor_count - 1],
                                   pools->item[pool].sample.seeds, training_of(survey, pool)};
        if (!is_kept(survey, cell.places))
            continue;
        survey->cells[survey->cell_count++] = cell;
        weight += 1 + cell.training.round_count;
    }
    return weight;
}

/* Drops every other value of the dimension that has the most. Returns false if each has one. */
static bool thin_out(struct survey *survey) {
    struct dimension *longest = NULL;
    for (size_t i = 0, most = 0; i < survey->dimension_count; i++) {
        struct dimension *at = &survey->dimensions[i];
        size_t steps = (at->names.count - 1) / at->stride;
        if (steps > most) {
            most = steps;
            longest = at;
        }
    }
    if (longest)
        longest->stride *= 2;
    return longest;
}

void survey_finish(struct survey *survey, json_t *zip) {
    const struct pools *pools = survey->pools;
    struct settings zipped = settings_from_json(zip);
    size_t dimensions = dimensions_of(pools, &zipped, survey->dimensions);
    settings_free(&zipped);
    survey->scale_count = pools_scales(pools)->values.count;
    survey->dimension_count = dimensions;
    survey->places = NEW_ARRAY(uint32_t, pools->count * dimensions);
    for (uint32_t pool = 0; pool < pools->count; pool++)
        for (size_t i = 0; i < dimensions; i++)
            survey->places[pool * dimensions + i] =
                dimension_place(&survey->dimensions[i], pools, pool);
    survey->cells = NEW_ARRAY(struct survey_cell, MOST_WEIGHT + 1);
    while (keep_cells(survey) > MOST_WEIGHT && thin_out(survey))
        continue;
}

void survey_free(struct survey *survey) {
    for (size_t i = 0; i < survey->dimension_count; i++)
        dimension_free(&survey->dimensions[i]);
    for (size_t i = 0; i < survey->training_count; i++) {
        free(survey->trainings[i].rounds);
        free(survey->trainings[i].weights);
    }
    free(survey->trainings);
    free(survey->cells);
    free(survey->places);
}
