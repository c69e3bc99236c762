/* Draws line charts through each mark's mark_best() value, with confidence intervals as bands or
 * error bars. */
#include "report/draw.h"

#include "base/memory.h"
#include "report/axis.h"

#include <math.h>

enum { MOST_MARKERS = 30 };

struct frame {
    const struct layout *layout;
    struct number_axis x, y;
    bool has_named_x;
    bool has_exact, has_bands, has_bars;
};

static double x_of(const struct frame *frame, const struct placed *placed) {
    const struct role *major = &frame->layout->major;
    return !major->dimension    ? placed->mark->x
           : frame->has_named_x ? (double)placed->major
                                : dimension_number(major->dimension, major->places[placed->major]);
}

/* A band is for an interval over seeds, and a bar for any other. Exact values of several seeds say
 * all that the simulated ones do. */
static struct estimate band_of(const struct mark *mark) {
    return mark->cell->seeds > 1 ? mark_best(mark)
                                 : (struct estimate){.value = mark_best(mark).value};
}

static bool has_bar(const struct mark *mark) {
    return mark->cell->seeds == 1 && !isnan(mark->played.value);
}

static void include_mark(struct frame *frame, const struct mark *mark) {
    axis_include_estimate(&frame->y, band_of(mark));
    if (has_bar(mark))
        axis_include_estimate(&frame->y, mark->played);
    axis_include(&frame->y, mark->reference);
    frame->has_exact |= !isnan(mark->exact.value);
    frame->has_bands |= band_of(mark).margin > 0;
    frame->has_bars |= has_bar(mark);
}

static struct frame frame_create(const struct layout *layout) {
    struct frame frame = {.layout = layout, .y.wants_logarithms = layout->chart->wants_logarithms};
    bool has_numbers = true;
    EACH_PANEL(panel, layout) {
        EACH_PLACED(placed, panel) {
            has_numbers &= !isnan(x_of(&frame, placed));
            axis_include(&frame.x, x_of(&frame, placed));
            include_mark(&frame, placed->mark);
        }
    }
    frame.has_named_x = layout->major.dimension && (!has_numbers || !axis_has_span(&frame.x));
    frame.x.wants_logarithms = !frame.has_named_x && frame.x.least > 0 &&
                               frame.x.most > 50 * frame.x.least &&
                               layout->major.count <= MOST_MARKERS;
    if (!layout->major.dimension && !frame.x.wants_logarithms)
        axis_include(&frame.x, 0);
    return frame;
}

struct vertex {
    double x;
    const struct mark *mark;
};

static int compare_stops(const void *a, const void *b) {
    const struct vertex *left = a, *right = b;
    return (left->x > right->x) - (left->x < right->x);
}

/* Returns how many marks have this colour. */
static size_t write_data(const struct frame *frame, const struct panel *panel, size_t colour,
                         struct plot *plot) {
    struct vertex *stops = NEW_ARRAY(struct vertex, panel->count);
    size_t count = 0;
    EACH_PLACED(placed, panel)
        if (placed->minor == colour)
            stops[count++] = (struct vertex){x_of(frame, placed), placed->mark};
    qsort(stops, count, sizeof *stops, compare_stops);
    fprintf(plot->file, "$data%zu << END\n", colour);
    for (size_t i = 0; i < count; i++) {
        const struct mark *mark = stops[i].mark;
        struct estimate bar = has_bar(mark) ? mark->played : (struct estimate){.value = NAN};
        const double values[] = {mark_best(mark).value,
                                 estimate_interval(band_of(mark)).low,
                                 estimate_interval(band_of(mark)).high,
                                 bar.value,
                                 estimate_interval(bar).low,
                                 estimate_interval(bar).high};
        fprintf(plot->file, "%.17g", stops[i].x);
        for (size_t column = 0; column < LENGTH(values); column++)
            fprintf(plot->file, " %.17g", axis_place(&frame->y, values[column]));
        fputc('\n', plot->file);
    }
    fputs("END\n", plot->file);
    free(stops);
    return count;
}

/* A value keeps its colour from chart to chart, where there are enough colours for that. */
static size_t line_type(const struct role *minor, size_t colour) {
    bool is_fixed = minor->dimension && minor->dimension->names.count <= PLOT_SERIES;
    return 1 + (is_fixed ? minor->places[colour] : colour);
}

static void draw_line(const struct frame *frame, const struct panel *panel, size_t colour,
                      struct plot *plot) {
    static const char BAND[] = "with filledcurves fill transparent solid 0.2 noborder";
    const struct role *minor = &frame->layout->minor;
    size_t count = write_data(frame, panel, colour, plot), type = line_type(minor, colour);
    if (!count)
        return;
    if (frame->has_bands)
        plot_series(plot, NULL, "$data%zu using 1:3:4 %s lt %zu", colour, BAND, type);
    if (frame->has_bars && count > MOST_MARKERS)
        plot_series(plot, NULL, "$data%zu using 1:6:7 %s lt %zu", colour, BAND, type);
    else if (frame->has_bars)
        plot_series(plot, NULL, "$data%zu using 1:5:6:7 with yerrorbars lt %zu lw 1 ps 0", colour,
                    type);
    plot_series(plot, minor->dimension ? role_name(minor, colour) : NULL,
                "$data%zu using 1:2 with %s lt %zu", colour,
                count > MOST_MARKERS ? "lines" : "linespoints", type);
}

/* Draws the dashed reference line, if all the panel's marks have the same reference value. */
static void draw_reference(const struct chart *chart, const struct panel *panel,
                           struct plot *plot) {
    double value = panel->marks->mark->reference;
    EACH_PLACED(placed, panel)
        value = placed->mark->reference == value ? value : NAN;
    if (!isnan(value))
        plot_series(plot, chart->reference_name, "%.17e with lines lt 7 lw 1 dt 2", value);
}

static void draw_panel(const struct frame *frame, const struct panel *panel, struct page *page) {
    const struct layout *layout = frame->layout;
    const struct chart *chart = layout->chart;
    const struct dimension *across = layout->major.dimension, *colours = layout->minor.dimension;
    struct plot plot;
    plot_begin(&plot, panel->title, across ? across->label : chart->x_label, chart->measure);
    if (frame->has_named_x)
        role_name_ticks(&layout->major, &plot, 'x');
    else
        axis_draw(&frame->x, &plot, 'x');
    axis_draw(&frame->y, &plot, 'y');
    if (colours && (colours->keys || chart->survey->pools->card.seats > 1))
        plot_key_title(&plot, colours->label);
    for (size_t colour = 0; colour < layout->minor.count; colour++)
        draw_line(frame, panel, colour, &plot);
    draw_reference(chart, panel, &plot);
    panel_draw(layout, panel, &plot, page);
}

void draw_lines(const struct layout *layout, struct page *page) {
    struct frame frame = frame_create(layout);
    if (frame.has_exact && !layout->chart->x_label)
        page_note(page, "Lines join exact values, where there are any.");
    if (frame.has_bars)
        page_note(page, "Simulated values have 95%% intervals, which can be too small to see.");
    if (frame.has_bands)
        page_note(page, "Bands are 95%% intervals.");
    if (layout->chart->has_own_axes && layout->panel_count > 1)
        page_note(page, "Each panel has its own scale.");
    EACH_PANEL(panel, layout) {
        if (layout->chart->has_own_axes) {
            frame.y = (struct number_axis){0};
            EACH_PLACED(placed, panel)
                include_mark(&frame, placed->mark);
        }
        draw_panel(&frame, panel, page);
    }
}
