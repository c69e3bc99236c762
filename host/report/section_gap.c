/* gap.svg: each strategy's distance from the best of its case. That takes out what the cases do not
 * share, such as the size of the board. */
#include "report/sections.h"

#include "base/memory.h"
#include "report/draw.h"

void section_gap(struct page *page, const struct survey *survey, const struct point_table *table) {
    const struct pools *pools = survey->pools;
    const struct measure *measure = pools->card.measures[pools->ranked];
    if (pools->factors[pools->key_count].values.count < 2)
        return;
    /* Over many cases, a strategy that is always the best would only add a panel of zeros. */
    size_t strategies = pools->factors[pools->key_count].values.count;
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
    page_section(page, "Distance from the best");
    for (; chart.scale < survey->scale_count; chart.scale++) {
        EACH_CELL(cell, survey)
            if (is_shown[pool_place(pools, cell->pool)[pools->key_count]])
                chart_add(&chart,
                          mark_of_estimate(cell, estimate_times(point_table_gap(table, cell->pool),
                                                                measure_unit(measure))));
        chart_draw(&chart, page);
    }
    free(label);
    free(is_shown);
}
