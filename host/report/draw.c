#include "report/draw.h"

#include "report/words.h"

#include <stdlib.h>

static void say_what_is_left_out(const struct layout *layout, struct page *page) {
    const struct survey *survey = layout->chart->survey;
    for (size_t i = 0; i < survey->dimension_count; i++) {
        const struct dimension *at = &survey->dimensions[i];
        const struct role *role = layout->major.dimension == at   ? &layout->major
                                  : layout->minor.dimension == at ? &layout->minor
                                                                  : NULL;
        size_t shown = role ? role->count : (at->names.count + at->stride - 1) / at->stride;
        if (at->stride > 1 || (role && role->count < role->available))
            page_note(page, "Of the %s values of %s, %zu are shown, evenly spaced.",
                      text_grouped((double)at->names.count).text, at->label, shown);
    }
    if (layout->has_more_panels)
        page_note(page, "Only the first %d panels are shown; the CSV files have every point.",
                  MOST_PANELS);
}

static void say_seeds(const struct chart *chart, struct page *page) {
    size_t least = SIZE_MAX, most = 0;
    for (const struct mark *mark = chart->marks; mark < chart->marks + chart->count; mark++) {
        least = mark->cell->seeds < least ? mark->cell->seeds : least;
        most = mark->cell->seeds > most ? mark->cell->seeds : most;
    }
    if (most > 1)
        page_note(page, "Values are means over %s%s seeds.", least < most ? "up to " : "",
                  text_grouped((double)most).text);
}

static void name_scale(const struct chart *chart, struct page *page) {
    json_t *name =
        json_string(factor_text(pools_scales(chart->survey->pools), (uint32_t)chart->scale));
    char *words = words_of_value("rules.score", name);
    page_subheading(page, "Scored by %s", words);
    free(words);
    json_decref(name);
}

void chart_draw(struct chart *chart, struct page *page) {
    static void (*const DRAW[])(const struct layout *, struct page *) = {
        [FORM_ROWS] = draw_rows, [FORM_LINES] = draw_lines, [FORM_HEAT] = draw_heat};
    if (chart->count) {
        struct layout layout = layout_create(chart);
        page_end_block(page);
        if (chart->survey->scale_count > 1)
            name_scale(chart, page);
        if (chart->explanation)
            page_note(page, "%s", chart->explanation);
        if (layout.common && !layout.panels->title)
            layout.panels->title = text_copy(layout.common);
        else if (layout.common)
            page_note(page, "Shown for %s.", layout.common);
        DRAW[layout.form](&layout, page);
        say_seeds(chart, page);
        say_what_is_left_out(&layout, page);
        layout_free(&layout);
    }
    free(chart->marks);
    chart->marks = NULL;
    chart->count = chart->capacity = 0;
}
