#include "report/sections.h"

#include "base/memory.h"
#include "report/chart.h"

#include <math.h>
#include <string.h>

void section_strategies(struct page *page, const struct survey *survey) {
    const struct game_kind *kind = survey->kind;
    char *measure = !kind->has_score ? text_format("%s player's %s in %%", kind->seat_names[0],
                                                   survey->measure.noun)
                                     : text_copy(survey->measure.noun);
    struct chart chart = {.survey = survey,
                          .file_name = "strategies",
                          .measure = measure,
                          .is_higher_better = survey->measure.is_higher_better};
    page_section(page, "The strategies");
    for (; chart.scale < survey->scales.count; chart.scale++) {
        for (size_t i = 0; i < survey->cell_count; i++) {
            const struct survey_cell *cell = &survey->cells[i];
            chart_add(&chart, cell, &cell->figure, NAN, NAN);
        }
        chart_draw(&chart, page);
    }
    free(measure);
}

void section_payouts(struct page *page, const struct survey *survey) {
    struct chart chart = {.survey = survey,
                          .file_name = "payouts",
                          .measure = PAYOUT_MEASURE.noun,
                          .is_higher_better = true};
    page_section(page, "What a game pays");
    for (; chart.scale < survey->scales.count; chart.scale++) {
        for (size_t i = 0; i < survey->cell_count; i++)
            chart_add(&chart, &survey->cells[i], &survey->cells[i].payout, NAN, NAN);
        chart_draw(&chart, page);
    }
}

static bool learns(const struct survey *survey, const char *strategy) {
    for (const struct survey_cell *cell = survey->cells; cell < survey->cells + survey->cell_count;
         cell++)
        if (cell->round_count &&
            strcmp(survey->dimensions->names.item[*cell->places], strategy) == 0)
            return true;
    return false;
}

void section_differences(struct page *page, const struct survey *survey) {
    if (!survey->against)
        return;
    char *explanation = text_format("Below zero is better than %s.", survey->against);
    struct chart chart = {.survey = survey,
                          .file_name = "differences",
                          .explanation = explanation,
                          .measure = "difference in mean score",
                          .reference_name = survey->against,
                          .is_signed = true,
                          .is_against_learner = learns(survey, survey->against)};
    page_section(page, "Against %s, on the same dice", survey->against);
    for (; chart.scale < survey->scales.count; chart.scale++) {
        for (size_t i = 0; i < survey->cell_count; i++) {
            const struct survey_cell *cell = &survey->cells[i];
            chart_add(&chart, cell, &cell->difference, NAN, 0);
        }
        chart_draw(&chart, page);
    }
    free(explanation);
}
