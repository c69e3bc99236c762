/* Draws dot plots: a row for each mark, best first, with its confidence interval and its value as
 * text. */
#include "report/draw.h"

#include "base/memory.h"
#include "report/axis.h"

#include <math.h>
#include <string.h>

enum { ROW_HEIGHT = 40, MOST_DECIMALS = 6 };

static int lowest_first(const void *a, const void *b) {
    const struct placed *left = a, *right = b;
    double first = mark_best(left->mark).value, second = mark_best(right->mark).value;
    return first != second ? (first > second) - (first < second)
                           : (left->major > right->major) - (left->major < right->major);
}

static int highest_first(const void *a, const void *b) {
    return -lowest_first(a, b);
}

/* Formats a value with enough decimals to show two digits of its margin. An exact value from one
 * seed has no margin. */
static char *figures_of(struct estimate estimate, bool is_signed) {
    bool has_margin = estimate.margin > 1e-12 * fabs(estimate.value);
    double decimals = has_margin ? 1 - floor(log10(estimate.margin))
                                 : fmin(4, 5 - floor(log10(fabs(estimate.value))));
    int shown = (int)fmin(fmax(decimals, 0), MOST_DECIMALS);
    char *text = text_format(is_signed ? "%+.*f" : "%.*f", shown, estimate.value);
    if (has_margin && estimate_is_lopsided(estimate))
        text_append(&text, " (%.*f to %.*f)", shown, estimate_interval(estimate).low, shown,
                    estimate_interval(estimate).high);
    else if (has_margin)
        text_append(&text, " ± %.*f", shown, estimate.margin);
    return text;
}

/* Where nothing differs, a row is named by its strategy. */
static const char *name_of(const struct layout *layout, const struct placed *row) {
    const struct names *strategies = &layout->chart->survey->dimensions->names;
    return layout->major.dimension ? role_name(&layout->major, row->major)
                                   : strategies->item[*row->mark->cell->places];
}

/* A name that would run into its figures gets a line of its own. Returns whether one does. */
static bool write_labels(const struct layout *layout, const struct placed *rows, size_t count,
                         struct plot *plot) {
    struct names figures = {0};
    bool is_tall = false;
    for (size_t i = 0; i < count; i++) {
        const struct mark *mark = rows[i].mark;
        bool has_played = !isnan(mark->played.value), is_signed = layout->chart->is_signed;
        char *text = figures_of(has_played ? mark->played : mark->exact, is_signed);
        if (has_played && !isnan(mark->exact.value)) {
            char *exact = figures_of((struct estimate){.value = mark->exact.value}, is_signed);
            text_append(&text, ", exact %s", exact);
            free(exact);
        }
        is_tall |= strlen(text) + strlen(name_of(layout, &rows[i])) > PLOT_CHARACTERS;
        names_take(&figures, text);
    }
    for (size_t i = 0; i < count; i++) {
        const char *name = name_of(layout, &rows[i]);
        fprintf(plot->file, "set label %s at graph 0, first %zu left front offset 0,%g\n",
                plot_text(plot, name).text, i, is_tall ? 1.6 : 0.8);
        fprintf(plot->file,
                "set label %s at graph 1, first %zu right front offset 0,0.8 font ',12' "
                "tc rgb '#555555'\n",
                plot_text(plot, figures.item[i]).text, i);
    }
    names_free(&figures);
    return is_tall;
}

static void draw_panel(const struct layout *layout, const struct panel *panel,
                       const struct number_axis *axis, struct page *page) {
    struct placed *rows = COPY_ARRAY(panel->marks, panel->count);
    size_t count = panel->count < MOST_ROWS ? panel->count : MOST_ROWS;
    bool has_played = false, has_exact = false;
    qsort(rows, panel->count, sizeof *rows,
          layout->chart->is_higher_better ? highest_first : lowest_first);
    struct plot plot;
    plot_begin(&plot, panel->title, layout->chart->measure, NULL);
    axis_draw(axis, &plot, 'x');
    fprintf(plot.file,
            "set border 1\nset lmargin 1.5\nset rmargin 1.5\nset yrange [%zu.35:-0.65]\n"
            "set ytics 1 scale 0 format ''\n",
            count - 1);
    bool is_tall = write_labels(layout, rows, count, &plot);
    plot.height = count * (is_tall ? ROW_HEIGHT * 3 / 2 : ROW_HEIGHT);
    fputs("$data << END\n", plot.file);
    for (size_t i = 0; i < count; i++) {
        const struct mark *mark = rows[i].mark;
        struct interval played = estimate_interval(mark->played);
        fprintf(plot.file, "%zu %.17g %.17g %.17g %.17g %.17g\n", i,
                axis_place(axis, mark->played.value), axis_place(axis, played.low),
                axis_place(axis, mark->exact.value), mark->reference,
                axis_place(axis, played.high));
        has_played |= !isnan(mark->played.value);
        has_exact |= !isnan(mark->exact.value);
    }
    fputs("END\n", plot.file);
    if (!isnan(rows->mark->reference))
        plot_series(&plot, layout->chart->reference_name,
                    "$data using 5:($1-0.22):(0):(0.44) with vectors nohead lt 8 lw 1.5");
    if (has_played)
        plot_series(&plot, "simulated", "$data using 2:1:3:6 with xerrorbars lt 1 ps 0.6");
    if (has_exact)
        plot_series(&plot, "exact", "$data using 4:1 with points lt 2 pt 12 lw 1.5 ps 1.1");
    panel_draw(layout, panel, &plot, page);
    free(rows);
}

void draw_rows(const struct layout *layout, struct page *page) {
    struct number_axis axis = {.wants_logarithms = layout->chart->wants_logarithms};
    bool has_exact = false, has_played = false, has_more = false;
    EACH_PANEL(panel, layout) {
        has_more |= panel->count > MOST_ROWS;
        EACH_PLACED(placed, panel) {
            const struct mark *mark = placed->mark;
            axis_include_estimate(&axis, mark->played);
            axis_include(&axis, mark->exact.value);
            axis_include(&axis, mark->reference);
            has_exact |= !isnan(mark->exact.value);
            has_played |= !isnan(mark->played.value);
        }
    }
    if (layout->major.dimension)
        page_note(page, "Rows are %s%s, best %s first.",
                  layout->major.dimension->keys ? "values of " : "strategies",
                  layout->major.dimension->keys ? layout->major.dimension->label : "",
                  has_exact ? "exact value" : "value");
    if (has_played)
        page_note(page, "Bars are 95%% intervals.");
    if (has_more)
        page_note(page, "Only the best %d rows are shown.", MOST_ROWS);
    EACH_PANEL(panel, layout)
        draw_panel(layout, panel, &axis, page);
}
