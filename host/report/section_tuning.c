#include "report/draw.h"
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
    EACH_CELL(cell, survey)
        for (unsigned value = 1; cell->training.weights && value <= MAX_CHIP_VALUE; value++)
            chart_add(&chart, mark_on_curve(cell, value, cell->training.weights[value]));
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
    EACH_CELL(cell, survey)
        for (const struct pooled_round *round = cell->training.rounds;
             cell->training.weights && round < cell->training.rounds + cell->training.round_count;
             round++)
            chart_add(&chart, mark_on_curve(cell, round->training_games, round->lead));
    if (chart.count)
        chart_draw(&chart, page);
}

void section_tuning(struct page *page, const struct survey *survey) {
    page_section(page, "Tuned weights");
    for (size_t scale = 0; scale < survey->scale_count; scale++) {
        draw_weights(page, survey, scale);
        draw_progress(page, survey, scale);
    }
}
