#include "report/survey.h"

#include "base/memory.h"
#include "base/text.h"

#include <math.h>
#include <string.h>

/* Of cells and their rounds together. */
enum { MOST_WEIGHT = 1 << 16 };

struct survey *survey_create(const struct settings *zipped, const struct result *first) {
    struct survey *survey = NEW(struct survey);
    survey->kind = first->kind;
    survey->least_games = first->games;
    survey->dimension_count = dimensions_of(first, zipped, survey->dimensions);
    survey->measure = measure_of(first);
    return survey;
}

static void cell_free(struct survey_cell *cell) {
    free(cell->places);
    free(cell->rounds);
    free(cell->weights);
}

void survey_destroy(struct survey *survey) {
    if (!survey)
        return;
    for (size_t i = 0; i < survey->dimension_count; i++)
        dimension_free(&survey->dimensions[i]);
    for (size_t i = 0; i < survey->cell_count; i++)
        cell_free(&survey->cells[i]);
    for (size_t i = 0; i < survey->first_count; i++)
        result_destroy(survey->firsts[i]);
    names_free(&survey->scales);
    catalog_free(&survey->index);
    json_decref(survey->rules);
    free(survey->cells);
    free(survey->against);
    free(survey->last_rules);
    free(survey);
}

static void note_rules(struct survey *survey, json_t *rules) {
    const char *name;
    json_t *value;
    if (!survey->rules)
        survey->rules = json_copy(rules);
    json_object_update_missing(survey->rules, rules);
    json_t *before =
        survey->last_rules ? json_loads(survey->last_rules, 0, NULL) : json_copy(rules);
    json_object_foreach(survey->rules, name, value) {
        const json_t *now = json_object_get(rules, name), *then = json_object_get(before, name);
        if ((now || then) && !json_equal(now, then))
            json_object_set_new(survey->rules, name, json_null());
    }
    json_decref(before);
}

static size_t scale_of(struct survey *survey, const struct result *result) {
    struct scale scale = measure_scale(result);
    size_t at = 0;
    while (at < survey->scales.count && strcmp(survey->scales.item[at], scale.name) != 0)
        at++;
    if (at == survey->scales.count)
        names_take(&survey->scales, text_copy(scale.name));
    return at;
}

static void note_point(struct survey *survey, const struct result *result) {
    if (!survey->last_rules || strcmp(survey->last_rules, result->rules) != 0) {
        json_t *rules = json_loads(result->rules, 0, NULL);
        note_rules(survey, rules);

        json_decref(rules);
        free(survey->last_rules);
        survey->last_rules = text_copy(result->rules);
    }
    bool is_first = survey->first_count == survey->points && survey->points < MOST_FIRSTS;
    for (size_t i = 0; is_first && survey->points && i < result->settings.count; i++)
        is_first =
            strcmp(result->settings.item[i].text, survey->firsts[0]->settings.item[i].text) == 0;
    if (is_first)
        survey->firsts[survey->first_count++] = result_share(result);
    if (result->comparison.against && !survey->against)
        survey->against = text_copy(result->comparison.against);
    survey->points++;
    survey->shut_wins += result->shut_wins;
    survey->seat_counts |= 1U << result->seats;
    survey->capped += result->is_capped;
    survey->least_games = result->games < survey->least_games ? result->games : survey->least_games;
    survey->most_games = result->games > survey->most_games ? result->games : survey->most_games;
}

static bool is_kept(const struct survey *survey, const uint32_t *places) {
    for (size_t i = 0; i < survey->dimension_count; i++)
        if (places[i] % survey->dimensions[i].stride)
            return false;
    return true;
}

/* The index of the cell at these places, which is the next free one if there is none yet. */
static size_t claim(struct survey *survey, const uint32_t *places) {
    return catalog_add(&survey->index, places, survey->dimension_count * sizeof *places);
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
    if (!longest)
        return false;
    longest->stride *= 2;
    size_t count = survey->cell_count;
    survey->cell_count = survey->weight = 0;
    catalog_free(&survey->index);
    survey->index = (struct catalog){0};
    for (struct survey_cell *cell = survey->cells; cell < survey->cells + count; cell++)
        if (is_kept(survey, cell->places)) {
            claim(survey, cell->places);
            survey->weight += 1 + cell->round_count;
            survey->cells[survey->cell_count++] = *cell;
        } else {
            cell_free(cell);
        }
    return true;
}

static void add_cell(struct survey *survey, const uint32_t *places, const struct result *result) {
    RESERVE(survey->cells, survey->cell_capacity, survey->cell_count + 1);
    survey->cells[survey->cell_count++] = (struct survey_cell){
        .places = COPY_ARRAY(places, survey->dimension_count),
        .scale = scale_of(survey, result),
        .optimal_mean = result->round_count ? result->rounds->optimal_mean : NAN,
        .rounds = result->round_count ? NEW_ARRAY(struct cell_round, result->round_count) : NULL,
        .round_count = result->round_count,
        .weights = result->weights ? NEW_ARRAY(struct moments, MAX_CHIP_VALUE + 1) : NULL};
    survey->weight += 1 + result->round_count;
}

/* Two equally good policies can differ by the rounding of the solver's sums. */
static double gap_of(const struct round_result *round) {
    return fabs(round->gap_to_optimal) <= 1e-13 * fabs(round->optimal_mean) ? 0
                                                                            : round->gap_to_optimal;
}

static void add_figure(struct moments *moments, uint32_t seeds, double figure) {
    double distance = figure - moments->mean;
    moments->mean += distance / seeds;
    moments->squares += distance * (figure - moments->mean);
}

static void add_reading(struct pooled *pooled, uint32_t seeds, struct reading reading,
                        double unit) {
    add_figure(&pooled->played, seeds, unit * reading.played);
    add_figure(&pooled->exact, seeds, unit * reading.exact);
    pooled->variances += pow(unit * reading.std_error, 2);
}

static void add_to_cell(struct survey_cell *cell, const struct result *result) {
    const struct comparison *held = &result->comparison;
    struct reading difference = {held->difference, held->std_error, held->exact_difference};
    uint32_t seeds = ++cell->seeds;
    add_reading(&cell->figure, seeds, measure_read(result), !result->kind->has_score ? 100 : 1);
    add_reading(&cell->payout, seeds, measure_read_payout(result), 1);
    add_reading(&cell->difference, seeds,
                held->against ? difference : (struct reading){NAN, NAN, NAN}, 1);
    for (size_t i = 0; i < cell->round_count && i < result->round_count; i++) {
        cell->rounds[i].training_games = (double)result->rounds[i].training_games;
        add_figure(&cell->rounds[i].mean, seeds, result->rounds[i].exact_mean);
        add_figure(&cell->rounds[i].gap, seeds, gap_of(&result->rounds[i]));
        add_figure(&cell->rounds[i].lead, seeds, result->rounds[i].lead);
    }
    for (unsigned value = 0; cell->weights && result->weights && value <= MAX_CHIP_VALUE; value++)
        add_figure(&cell->weights[value], seeds, result->weights[value]);
}

void survey_add(struct survey *survey, const struct result *result, uint32_t pool) {
    uint32_t places[MAX_DIMENSIONS] = {0};
    note_point(survey, result);
    for (size_t i = 0; i < survey->dimension_count; i++)
        places[i] = (uint32_t)dimension_place(&survey->dimensions[i], result);
    if (!is_kept(survey, places))
        return;
    size_t at = claim(survey, places);
    if (at == survey->cell_count)
        add_cell(survey, places, result);
    survey->cells[at].pool = pool;
    add_to_cell(&survey->cells[at], result);
    while (survey->weight > MOST_WEIGHT && thin_out(survey)) {
    }
}
