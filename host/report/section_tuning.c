#include "report/chart.h"
#include "report/sections.h"

#include <math.h>

static void draw_weights(struct page *page, const struct survey *survey, size_t scale) {
    struct chart chart = {.survey = survey,
                          .scale = scale,
                          .file_name = "weights",
                          .measure = "weight",
                          .explanation = "The move whose chips weigh the most is played, so a low "
                                         "weight means that a chip is worth keeping.",
                          .x_label = "chip"};
    for (const struct survey_cell *cell = survey->cells; cell < survey->cells + survey->cell_count;
         cell++)
        for (unsigned value = 1; cell->weights && value <= MAX_CHIP_VALUE; value++)
            chart_add(&chart, cell,
                      &(struct pooled){.played.mean = NAN, .exact = cell->weights[value]}, value,
                      NAN);
    if (chart.count)
        chart_draw(&chart, page);
}

static void draw_progress(struct page *page, const struct survey *survey, size_t scale) {
    struct chart chart = {.survey = survey,
                          .scale = scale,
                          .file_name = "tuning",
                          .measure = "lead over Fewest",
                          .explanation = "How much lower the weights score than Fewest, on the "
                                         "same dice, in the few games of each round.",
                          .x_label = "training games",
                          .is_higher_better = true};
    for (const struct survey_cell *cell = survey->cells; cell < survey->cells + survey->cell_count;
         cell++)
        for (const struct cell_round *round = cell->rounds;
             cell->weights && round < cell->rounds + cell->round_count; round++)
            chart_add(&chart, cell, &(struct pooled){.played.mean = NAN, .exact = round->lead},
                      round->training_games, NAN);
    if (chart.count)
        chart_draw(&chart, page);
}

void section_tuning(struct page *page, const struct survey *survey) {
    page_section(page, "Tuned weights");
    for (size_t scale = 0; scale < survey->scales.count; scale++) {
        draw_weights(page, survey, scale);
        draw_progress(page, survey, scale);
    }
}
