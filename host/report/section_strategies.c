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

/* The gap takes out what the cases do not share, such as the size of the board. */
void section_gap(struct page *page, const struct survey *survey, const struct point_table *table,
                 unsigned measure_index) {
    const struct pools *pools = survey->pools;
    const struct measure *measure = pools->card.measures[measure_index];
    size_t strategies = pools->factors[pools->key_count].values.count;
    if (strategies < 2 || !(pools->measures >> measure_index & 1))
        return;
    /* Over many cases, a strategy that is always the best would only add a panel of zeros. */
    bool *is_shown = NEW_ARRAY(bool, strategies);
    EACH_CELL(cell, survey)
        is_shown[pool_place(pools, cell->pool)[pools->key_count]] |=
            pools->count == strategies || point_table_gap(table, cell->pool).value > 0;
    char *label =
        text_format("gap in %s%s", measure_is_score(measure) ? measure->noun : measure->heading,
                    measure_is_rate(measure) ? ", in points" : "");
    struct chart chart = {
        .survey = survey,
        .file_name = "gap",
        .measure = label,
        .explanation =
            "How far each strategy is behind the best under the same settings. The scale is "
            "logarithmic, with a place of its own for 0.",
        .wants_logarithms = true};
    if (count_bits(pools->measures) > 1)
        page_section(page, "Distance from the best %s", measure->noun);
    else
        page_section(page, "Distance from the best");
    for (; chart.scale < survey->scale_count; chart.scale++) {
        EACH_CELL(cell, survey)
            if (pools->item[cell->pool].measure == measure_index &&
                is_shown[pool_place(pools, cell->pool)[pools->key_count]])
                chart_add(&chart,
                          mark_of_estimate(cell, estimate_times(point_table_gap(table, cell->pool),
                                                                measure_unit(measure))));
        chart_draw(&chart, page);
    }
    free(label);
    free(is_shown);
}
