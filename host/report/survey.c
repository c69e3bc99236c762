#include "report/survey.h"

#include "base/memory.h"

/* The most cells to keep, with each round of training counted as one more. */
enum { MOST_WEIGHT = 1 << 16 };

static bool is_kept(const struct survey *survey, const uint32_t *places) {
    for (size_t i = 0; i < survey->dimension_count; i++)
        if (places[i] % survey->dimensions[i].stride)
            return false;
    return true;
}

/* Makes a cell of each pool that the strides keep, and returns the weight of those. */
static size_t keep_cells(struct survey *survey, const struct trainings *trainings) {
    const struct pools *pools = survey->pools;
    size_t weight = survey->cell_count = 0;
    for (uint32_t pool = 0; pool < pools->count && survey->cell_count <= MOST_WEIGHT; pool++) {
        struct survey_cell cell = {pool, survey->places + pool * survey->dimension_count,
                                   pool_place(pools, pool)[pools->factor_count - 1],
                                   pools->item[pool].sample.seeds, trainings_of(trainings, pool)};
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

struct survey *survey_create(const struct pools *pools, const struct trainings *trainings,
                             const struct settings *zipped) {
    struct survey *survey = NEW(struct survey);
    size_t dimensions = dimensions_of(pools, zipped, survey->dimensions);
    survey->pools = pools;
    survey->scale_count = pools_scales(pools)->values.count;
    survey->dimension_count = dimensions;
    survey->places = NEW_ARRAY(uint32_t, pools->count * dimensions);
    for (uint32_t pool = 0; pool < pools->count; pool++)
        for (size_t i = 0; i < dimensions; i++)
            survey->places[pool * dimensions + i] =
                dimension_place(&survey->dimensions[i], pools, pool);
    survey->cells = NEW_ARRAY(struct survey_cell, MOST_WEIGHT + 1);
    while (keep_cells(survey, trainings) > MOST_WEIGHT && thin_out(survey))
        continue;
    return survey;
}

void survey_destroy(struct survey *survey) {
    for (size_t i = 0; i < survey->dimension_count; i++)
        dimension_free(&survey->dimensions[i]);
    free(survey->cells);
    free(survey->places);
    free(survey);
}
