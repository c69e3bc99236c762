#include "report/sections.h"

#include "base/memory.h"
#include "report/draw.h"

void section_measure(struct page *page, const struct survey *survey, unsigned index) {
    const struct scorecard *card = &survey->pools->card;
    const struct measure *measure = card->measures[index];
    char *label = card->seats > 1 && !card->is_match
                      ? text_format("%s player's %s", card->seat_names[0], measure->noun)
                      : text_copy(measure->noun);
    bool is_main = index == survey->pools->ranked;
    char *file_name = is_main ? text_copy("strategies")
                      : measure->is_optional
                          ? text_format(card->is_match ? "%s" : "%ss", measure->name)
                          : text_copy("measure");
    text_append(&label, "%s", measure_is_rate(measure) ? " in %" : "");
    struct chart chart = {.survey = survey,
                          .file_name = file_name,
                          .measure = label,
                          .is_higher_better = measure->is_higher_better};
    if (is_main || measure->title)
        page_section(page, "%s", is_main ? "The strategies" : measure->title);
    else
        page_section(page, "By %s", measure->heading);
    for (; chart.scale < survey->scale_count; chart.scale++) {
        EACH_CELL(cell, survey) {
            struct pooled figure = pool_figure(survey->pools, cell->pool, index);
            chart_add(&chart, mark_of_figure(cell, figure, survey->pools->item[cell->pool].sample,
                                             measure_unit(measure)));
        }
        chart_draw(&chart, page);
    }
    free(file_name);
    free(label);
}

void section_differences(struct page *page, const struct survey *survey) {
    const struct pools *pools = survey->pools;
    if (!pools->references.count)
        return;
    const char *against = pools->references.count > 1 ? "the strategy that is compared"
                                                      : catalog_entry(&pools->references, 0);
    char *explanation = text_format("Below zero is better than %s.", against);
    struct chart chart = {.survey = survey,
                          .file_name = "differences",
                          .explanation = explanation,
                          .measure = "difference in mean score",
                          .reference_name = against,
                          .is_signed = true};
    page_section(page, "Against %s, on the same dice", against);
    for (; chart.scale < survey->scale_count; chart.scale++) {
        EACH_CELL(cell, survey) {
            if (!pool_comparison(pools, cell->pool))
                continue;
            struct mark mark = mark_of_figure(cell, pool_comparison(pools, cell->pool)->difference,
                                              pool_compared(pools, cell->pool), 1);
            mark.reference = 0;
            chart_add(&chart, mark);
        }
        chart_draw(&chart, page);
    }
    free(explanation);
}
