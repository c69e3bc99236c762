#include "report/sections.h"

#include "report/draw.h"

#include <math.h>
#include <stdlib.h>

/* Learners of one round make a curve only across a sweep that changes how long they train. */
static bool has_curve(const struct survey *survey, size_t scale, bool across_sweep) {
    double games = NAN;
    bool has_games = false;
    for (size_t i = 0; i < survey->dimension_count; i++)
        has_games |= survey->dimensions[i].counts_games && survey->dimensions[i].names.count > 1;
    for (size_t i = 0; i < survey->cell_count; i++) {
        const struct survey_cell *cell = &survey->cells[i];
        if (cell->scale != scale || !cell->training.round_count ||
            (cell->training.round_count == 1) != across_sweep)
            continue;
        if (!across_sweep || (has_games && fabs(games - cell->training.rounds->training_games) > 0))
            return true;
        games = cell->training.rounds->training_games;
    }
    return false;
}

/* Adds a mark for each round, and returns whether some policy is worse than optimal play. */
static bool add_rounds(struct chart *chart, bool is_gap) {
    const struct survey *survey = chart->survey;
    bool has_gap = false;
    EACH_CELL(cell, survey)
        for (size_t i = 0; i < cell->training.round_count &&
                           (cell->training.round_count == 1) == chart->x_counts_games;
             i++) {
            const struct pooled_round *round = &cell->training.rounds[i];
            struct mark mark =
                mark_on_curve(cell, round->training_games, is_gap ? round->gap : round->mean, 0);
            mark.reference = is_gap ? NAN : cell->training.optimal_mean;
            chart_add(chart, mark);
            /* Boards differ by far more than rounds do, so on one axis every curve would be flat.
             */
            chart->has_own_axes |=
                chart->count &&
                fabs(chart->marks->reference - chart->marks[chart->count - 1].reference) > 0;
            has_gap |= cell->scale == chart->scale && round->gap.mean > 0;
        }
    return has_gap;
}

/* Explains what the mean score stands for in a game that ends in a win, a draw or a loss. */
static void explain_scores(struct page *page, const struct scorecard *card) {
    const struct game_kind *kind = card->kind;
    if (scorecard_has_score(card))
        return;
    char *text =
        text_format("A %s for the %s player scores 0", kind->verdicts[0][0], kind->seat_names[0]);
    for (unsigned outcome = 1; kind->verdicts[0][outcome]; outcome++)
        text_append(&text, kind->verdicts[0][outcome + 1] ? ", a %s %u" : " and a %s %u.",
                    kind->verdicts[0][outcome], outcome);
    page_note(page, "%s", text);
    free(text);
}

/* Returns whether some policy that it drew is worse than optimal play. */
static bool draw_curves(struct page *page, const struct survey *survey, bool is_gap) {
    bool has_gap = false;
    for (size_t i = 0; i < 2 * survey->scale_count; i++) {
        struct chart chart = {
            .survey = survey,
            .scale = i / 2,
            .file_name = is_gap ? "learning-gap" : "learning",
            .measure = is_gap ? "gap to optimal play" : "exact mean score",
            .explanation = is_gap
                               ? "How far the policy's exact mean is from the best there is."
                               : "The solver's verdict on the policy after each round of training.",
            .x_label = "training games",
            .x_counts_games = i % 2,
            .reference_name = "optimal",
            .wants_logarithms = is_gap};
        if (has_curve(survey, chart.scale, chart.x_counts_games))
            has_gap |= add_rounds(&chart, is_gap);
        if (!chart.count)
            continue;
        chart_draw(&chart, page);
        explain_scores(page, &survey->pools->card);
    }
    return has_gap;
}

void section_learning(struct page *page, const struct survey *survey) {
    page_section(page, "Learning");
    if (!draw_curves(page, survey, false))
        return;
    page_section(page, "What is left to learn");
    draw_curves(page, survey, true);
}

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
            chart_add(&chart, mark_on_curve(cell, value, cell->training.weights[value], -INFINITY));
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
            chart_add(&chart, mark_on_curve(cell, round->training_games, round->lead, -INFINITY));
    chart_draw(&chart, page);
}

void section_tuning(struct page *page, const struct survey *survey) {
    page_section(page, "Tuned weights");
    for (size_t scale = 0; scale < survey->scale_count; scale++) {
        draw_weights(page, survey, scale);
        draw_progress(page, survey, scale);
    }
}
