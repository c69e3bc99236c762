/* Draws heat maps of each mark's mark_best() value. All the panels share one scale of colours, on
 * which yellow is always good. */
#include "report/draw.h"

#include "report/axis.h"

#include <math.h>
#include <stdlib.h>

enum { CELL_CHARACTERS = 5, MOST_LABELLED_DOWN = 12, BAR_HEIGHT = 36 };

/* Picks a number format that is about five characters wide. */
static const char *format_for(double largest) {
    if (largest >= 1e3)
        return largest >= 1e5 ? "%.1e" : "%.0f";
    return largest >= 100 ? "%.1f" : largest >= 1 ? "%.2f" : "%.3f";
}

/* Where a value lies on the scale of colours. */
static double shade_of(const struct number_axis *colours, double value) {
    return axis_is_logarithmic(colours) ? log10(axis_place(colours, value)) : value;
}

static void draw_panel(const struct layout *layout, const struct panel *panel,
                       const struct number_axis *colours, struct page *page) {
    const struct role *x = &layout->major, *y = &layout->minor;
    double least = shade_of(colours, colours->least);
    double most =
        axis_has_span(colours) ? shade_of(colours, colours->most) : least + fmax(fabs(least), 1);
    bool is_labelled = (CELL_CHARACTERS + 1) * x->count + y->widest <= PLOT_CHARACTERS &&
                       y->count <= MOST_LABELLED_DOWN;
    const char *format = format_for(fmax(fabs(least), fabs(colours->most)));
    struct plot plot;
    plot_begin(&plot, panel->title, x->dimension->label, y->dimension->label);
    role_name_ticks(x, &plot, 'x');
    role_name_ticks(y, &plot, 'y');
    bool is_higher_better = layout->chart->is_higher_better;
    char *low = text_format("%.4g%s", colours->least, is_higher_better ? "" : " (best)"),
         *high = text_format("%.4g%s", colours->most, is_higher_better ? " (best)" : "");
    plot.tick_height += BAR_HEIGHT;
    fprintf(plot.file,
            "set yrange [%zu.5:-0.5]\nset cbrange [%.17e:%.17e]\nset palette %s\nunset grid\n"
            "set border 0\nset tics scale 0\nset cbtics ('%s' %.17e, '%s' %.17e) offset 0,0.6\n"
            "set colorbox horizontal user origin 0.25, character 1.3 size 0.55, character 0.6 "
            "noborder\n"
            "$data << END\n",
            y->count - 1, least, most, is_higher_better ? "positive" : "negative", low, least,
            axis_has_span(colours) ? high : "", most);
    free(low);
    free(high);
    EACH_PLACED(placed, panel) {
        double value = mark_best(placed->mark).value;
        fprintf(plot.file, "%zu %zu %.17g %.17g\n", placed->major, placed->minor,
                shade_of(colours, value), value);
    }
    fputs("END\n", plot.file);
    /* A border in the cell's own colour closes the hairlines between cells. */
    plot_series(&plot, NULL,
                "$data using 1:2:(0.5):(0.5):3 with boxxyerror fill solid 1 border lw 0.6 "
                "lc palette");
    if (is_labelled)
        plot_series(
            &plot, NULL,
            "$data using 1:2:(sprintf($4 >= 10 && $4 < 1e5 ? '%s' : '%s', $4)):($3 %c %.17e "
            "? 0xFFFFFF : 0) with "
            "labels font ',12' tc rgb variable",
            axis_is_logarithmic(colours) ? "%.0f" : format,
            axis_is_logarithmic(colours) ? "%.2g" : format, is_higher_better ? '<' : '>',
            least + (is_higher_better ? 0.55 : 0.45) * (most - least));
    panel_draw(layout, panel, &plot, page);
}

void draw_heat(const struct layout *layout, struct page *page) {
    struct number_axis colours = {.wants_logarithms = layout->chart->wants_logarithms};
    size_t exact = 0;
    EACH_PANEL(panel, layout) {
        EACH_PLACED(placed, panel) {
            axis_include(&colours, mark_best(placed->mark).value);
            exact += isnan(placed->mark->exact.value) ? 0 : 1;
        }
    }
    page_note(page, "Cells show the %s (%s), and yellow is best.", layout->chart->measure,
              !exact                  ? "simulated"
              : exact < colours.count ? "exact where that is known, and otherwise simulated"
                                      : "exact");
    EACH_PANEL(panel, layout)
        draw_panel(layout, panel, &colours, page);
}
