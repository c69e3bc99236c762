#include "report/html/plot.h"

#include "base/memory.h"

#include <math.h>
#include <stdint.h>
#include <string.h>

/* These are in pixels. */
static const double WIDTH = 420;
static const double EDGE = 12;
static const double LINE_HEIGHT = 17;
static const double FRAME_HEIGHT = 200;
static const double LEAST_NAME_SPACING = 14;
static const double WIDEST_NAME = 16 * SVG_CHARACTER_WIDTH;

/* A series with more marks than this shows no markers, and its intervals as a band. */
enum { MOST_MARKERS = 30, MOST_HEADING_LINES = 4 };

static const char AXIS_GREY[] = "#555555";
static const char GRID_GREY[] = "#E4E4E4";
static const struct look RULE_LOOK = {AXIS_GREY, .dashes = "4 3"};

#define EACH_SERIES(at, plot)                                                                      \
    for (const struct series *(at) = (plot)->series;                                               \
         (at) && (at) < (plot)->series + (plot)->series_count; (at)++)
#define EACH_MARK(at, series)                                                                      \
    for (const struct mark *(at) = (series)->marks;                                                \
         (at) && (at) < (series)->marks + (series)->count; (at)++)

/* ---- The data ---- */

void plot_begin_series(struct plot *plot, enum series_kind kind, unsigned look, const char *name) {
    RESERVE(plot->series, plot->series_capacity, plot->series_count + 1);
    plot->series[plot->series_count++] =
        (struct series){kind, look % LOOK_COUNT, .name = name ? text_copy(name) : NULL};
    if (kind == SERIES_BARS) {
        (plot->has_rows ? &plot->x : &plot->y)->starts_at_zero = true;
        (plot->has_rows ? &plot->y : &plot->x)->padding = 0.7;
    }
}

static bool has_interval(const struct mark *mark) {
    return mark->interval.low < mark->interval.high;
}

void plot_add(struct plot *plot, struct mark mark) {
    struct series *series = &plot->series[plot->series_count - 1];
    struct axis *values = plot->has_rows ? &plot->x : &plot->y;
    RESERVE(series->marks, series->capacity, series->count + 1);
    series->marks[series->count++] = mark;

    extent_include(&plot->x.extent, mark.x);
    extent_include(&plot->y.extent, mark.y);
    if (series->kind == SERIES_CELLS)
        extent_include(&plot->shades.extent, mark.shade);
    if (has_interval(&mark)) {
        /* An interval that passes zero is cut off there, so that logarithms stay possible. */
        extent_include(&values->extent,
                       values->wants_logarithms ? fmax(mark.interval.low, 0) : mark.interval.low);
        extent_include(&values->extent, mark.interval.high);
    }
}

void plot_free(struct plot *plot) {
    EACH_SERIES(series, plot) {
        EACH_MARK(mark, series) {
            free(mark->tooltip);
            free(mark->label);
        }
        free(series->marks);
        free(series->name);
    }

    free(plot->series);
    free(plot->title);
    free(plot->subtitle);
    names_free(&plot->x.names);
    names_free(&plot->y.names);
}

void plots_share_axes(struct plot *plots, size_t count) {
    for (size_t i = 1; i < count; i++) {
        extent_merge(&plots->x.extent, plots[i].x.extent);
        extent_merge(&plots->y.extent, plots[i].y.extent);
        extent_merge(&plots->shades.extent, plots[i].shades.extent);
    }
    for (size_t i = 1; i < count; i++) {
        plots[i].x.extent = plots->x.extent;
        plots[i].y.extent = plots->y.extent;
        plots[i].shades.extent = plots->shades.extent;
    }
}

/* ---- The frame: headings, axes and the legend ---- */

/* A plot that is being drawn, from the top down. */
struct canvas {
    const struct plot *plot;
    FILE *svg;
    double used;                     /* The height so far. */
    double left, right, top, bottom; /* The rectangle between the axes. */
    double row_text_height;          /* How much of each row is for its name and label. */
};

static double x_at(const struct canvas *canvas, double x) {
    return canvas->left + axis_share(&canvas->plot->x, x) * (canvas->right - canvas->left);
}

/* Numbers run upwards, and names downwards. */
static double y_at(const struct canvas *canvas, double y) {
    const struct plot *plot = canvas->plot;
    double height = canvas->bottom - canvas->top;
    if (plot->y.names.count)
        return canvas->top + axis_share(&plot->y, y) * height + canvas->row_text_height / 2;
    return canvas->bottom - axis_share(&plot->y, y) * height;
}

static bool is_heat_map(const struct plot *plot) {
    return plot->series_count && plot->series->kind == SERIES_CELLS;
}

/* Returns the length in bytes of a heading's next line. It breaks at a semicolon if it can, or else
 * at a space. */
static size_t line_length(const char *text, size_t columns) {
    size_t fits = text_span(text, columns).bytes;
    if (!text[fits])
        return fits;
    for (const char *gap = "; "; *gap; gap++)
        for (size_t length = fits; length > fits / 3; length--)
            if (text[length - 1] == *gap)
                return length;
    return fits;
}

static void draw_heading(struct canvas *canvas, const char *text, struct text_style style) {
    style.room = (WIDTH - 2 * EDGE) * (style.is_bold ? 0.93 : 1);
    char *printable = text_printable(text ? text : "", "");
    const char *rest = printable;
    for (size_t line = 1; *rest; line++) {
        size_t length = line < MOST_HEADING_LINES
                            ? line_length(rest, (size_t)(style.room / SVG_CHARACTER_WIDTH))
                            : strlen(rest);
        char *part = text_prefix(rest, length);
        canvas->used += LINE_HEIGHT;
        svg_text(canvas->svg, (struct xy){EDGE, canvas->used}, part, style);
        free(part);
        rest += length + strspn(rest + length, " ");
    }
    free(printable);
}

static double widest_of(const struct names *names) {
    double widest = 0;
    for (size_t i = 0; i < names->count; i++)
        widest = fmax(widest, svg_text_width(names->item[i]));
    return widest;
}

/* Where names would be crowded, only every so many of them is shown. */
static size_t name_stride(const struct names *names, double length) {
    return (size_t)ceil(LEAST_NAME_SPACING * (double)names->count / length);
}

/* Sets the left side of the frame, which leaves room for the labels of y. */
static void draw_y_axis(struct canvas *canvas) {
    const struct axis *axis = &canvas->plot->y;
    struct ticks ticks = axis->names.count ? (struct ticks){0} : axis_ticks(axis, SIZE_MAX);
    double widest = fmin(widest_of(&axis->names), WIDEST_NAME);
    for (size_t i = 0; i < ticks.count; i++)
        widest = fmax(widest, svg_text_width(ticks.label[i].text));
    canvas->left = EDGE + LINE_HEIGHT + widest + 6;

    struct text_style label = {ALIGN_END, .room = widest};
    for (size_t i = 0; i < ticks.count; i++) {
        double y = y_at(canvas, ticks.value[i]);
        svg_line(canvas->svg, (struct xy){canvas->left, y}, (struct xy){canvas->right, y},
                 GRID_GREY);
        svg_text(canvas->svg, (struct xy){canvas->left - 6, y + 4}, ticks.label[i].text, label);
    }

    size_t stride = name_stride(&axis->names, canvas->bottom - canvas->top);
    for (size_t i = 0; i < axis->names.count; i += stride)
        svg_text(canvas->svg, (struct xy){canvas->left - 6, y_at(canvas, (double)i) + 4},
                 axis->names.item[i], label);
    if (axis->label)
        svg_text(canvas->svg, (struct xy){EDGE + 8, (canvas->top + canvas->bottom) / 2},
                 axis->label,
                 (struct text_style){ALIGN_MIDDLE, AXIS_GREY, .angle = -90,
                                     .room = canvas->bottom - canvas->top + 2 * LINE_HEIGHT});
}

/* Returns the label of one of the marks in a row, or "". */
static const char *label_of_row(const struct plot *plot, size_t row) {
    EACH_SERIES(series, plot) {
        EACH_MARK(mark, series)
            if (mark->label && round(mark->y) == (double)row)
                return mark->label;
    }
    return "";
}

/* Each row has its name and its label above its marks. Sets the bottom of the frame. */
static void draw_rows(struct canvas *canvas) {
    const struct plot *plot = canvas->plot;
    const struct names *names = &plot->y.names;
    double width = canvas->right - canvas->left;
    bool needs_two_lines = false;
    for (size_t row = 0; row < names->count; row++)
        needs_two_lines |=
            svg_text_width(names->item[row]) + svg_text_width(label_of_row(plot, row)) > width;
    canvas->row_text_height = needs_two_lines ? 28 : 14;
    double row_height = canvas->row_text_height + 24;
    canvas->bottom = canvas->top + row_height * (double)names->count;

    for (size_t row = 0; row < names->count; row++) {
        double top = canvas->top + row_height * (double)row;
        double y = y_at(canvas, (double)row);
        svg_line(canvas->svg, (struct xy){canvas->left, y}, (struct xy){canvas->right, y},
                 GRID_GREY);
        svg_text(canvas->svg, (struct xy){canvas->left, top + 14}, names->item[row],
                 (struct text_style){.room = width});
        if (*label_of_row(plot, row))
            svg_text(canvas->svg, (struct xy){canvas->right, top + canvas->row_text_height},
                     label_of_row(plot, row),
                     (struct text_style){ALIGN_END, AXIS_GREY, .room = width});
    }
}

/* Names that do not fit side by side are slanted. */
static void draw_x_names(struct canvas *canvas) {
    const struct names *names = &canvas->plot->x.names;
    double width = canvas->right - canvas->left;
    double widest = fmin(widest_of(names), WIDEST_NAME);
    bool is_slanted = (widest + 4) * (double)names->count > width;
    size_t stride = is_slanted ? name_stride(names, width / M_SQRT2) : 1;
    for (size_t i = 0; i < names->count; i += stride) {
        struct xy at = {x_at(canvas, (double)i), canvas->bottom + LINE_HEIGHT};
        struct text_style style = {ALIGN_MIDDLE, .room = width / (double)names->count};
        if (is_slanted) {
            at = (struct xy){at.x + 4, canvas->bottom + 12};
            style = (struct text_style){ALIGN_END, .angle = -45, .room = fmin(widest, at.x * 1.4)};
        }
        svg_text(canvas->svg, at, names->item[i], style);
    }
    canvas->used += is_slanted ? 12 + widest / M_SQRT2 : LINE_HEIGHT;
}

static void draw_x_ticks(struct canvas *canvas) {
    double characters = (canvas->right - canvas->left) / SVG_CHARACTER_WIDTH;
    struct ticks ticks = axis_ticks(&canvas->plot->x, (size_t)characters);
    for (size_t i = 0; i < ticks.count; i++) {
        double x = x_at(canvas, ticks.value[i]);
        double half = svg_text_width(ticks.label[i].text) / 2;
        svg_line(canvas->svg, (struct xy){x, canvas->bottom}, (struct xy){x, canvas->bottom + 4},
                 AXIS_GREY);
        svg_text(canvas->svg,
                 (struct xy){fmin(fmax(x, half), WIDTH - half), canvas->bottom + LINE_HEIGHT},
                 ticks.label[i].text, (struct text_style){.align = ALIGN_MIDDLE});
    }
    canvas->used += LINE_HEIGHT;
}

static void draw_x_axis(struct canvas *canvas) {
    const struct axis *axis = &canvas->plot->x;
    canvas->used = canvas->bottom;
    if (!is_heat_map(canvas->plot))
        svg_line(canvas->svg, (struct xy){canvas->left, canvas->bottom},
                 (struct xy){canvas->right, canvas->bottom}, AXIS_GREY);
    if (axis->names.count)
        draw_x_names(canvas);
    else
        draw_x_ticks(canvas);
    if (axis->label) {
        canvas->used += LINE_HEIGHT;
        svg_text(
            canvas->svg, (struct xy){(canvas->left + canvas->right) / 2, canvas->used}, axis->label,
            (struct text_style){ALIGN_MIDDLE, AXIS_GREY, .room = canvas->right - canvas->left});
    }
}

static size_t count_bar_series(const struct plot *plot) {
    size_t count = 0;
    EACH_SERIES(series, plot)
        count += series->kind == SERIES_BARS;
    return count;
}

/* Draws a sample of the series, which starts at `at` and is `length` long. */
static void draw_sample(const struct canvas *canvas, const struct series *series, struct xy at,
                        double length) {
    const struct look *look = series->kind == SERIES_RULE ? &RULE_LOOK : &LOOKS[series->look];
    struct xy middle = {at.x + length / 2, at.y};
    if (series->kind == SERIES_LINE || series->kind == SERIES_RULE)
        svg_curve(canvas->svg, (struct xy[]){at, {at.x + length, at.y}}, 2, look);
    if (series->kind == SERIES_BARS && count_bar_series(canvas->plot) == 1)
        svg_rectangle(canvas->svg, (struct xy){middle.x - 5, at.y - 5},
                      (struct xy){middle.x + 5, at.y + 5}, look->colour, NULL);
    else if (series->kind != SERIES_RULE)
        svg_marker(canvas->svg, middle, look, 1, NULL);
}

/* The entries flow from left to right, like words. */
static void draw_legend(struct canvas *canvas) {
    const struct plot *plot = canvas->plot;
    double x = WIDTH;
    canvas->used += 4;
    if (plot->legend_title) {
        canvas->used += LINE_HEIGHT;
        svg_text(canvas->svg, (struct xy){EDGE, canvas->used}, plot->legend_title,
                 (struct text_style){.colour = AXIS_GREY, .room = WIDTH - 2 * EDGE});
        x = EDGE + svg_text_width(plot->legend_title) + 8;
    }

    EACH_SERIES(series, plot) {
        if (!series->name)
            continue;
        double sample = series->kind == SERIES_LINE || series->kind == SERIES_RULE ? 30 : 12;
        double room = fmin(svg_text_width(series->name), WIDTH - 2 * EDGE - sample - 4);
        if (x + sample + 4 + room > WIDTH - EDGE) {
            x = EDGE;
            canvas->used += LINE_HEIGHT;
        }
        draw_sample(canvas, series, (struct xy){x, canvas->used - 4}, sample);
        svg_text(canvas->svg, (struct xy){x + sample + 4, canvas->used}, series->name,
                 (struct text_style){.room = room});
        x += sample + 4 + room + 10;
    }
}

/* ---- Heat maps ---- */

/* Returns 1 for the best shade, and 0 for the worst. */
static double goodness(const struct plot *plot, double shade) {
    double least = axis_share(&plot->shades, plot->shades.extent.least);
    double span = axis_share(&plot->shades, plot->shades.extent.most) - least;
    if (span < 1e-9)
        return 1;
    double share = (axis_share(&plot->shades, shade) - least) / span;
    return plot->is_higher_better ? share : 1 - share;
}

static void draw_cells(const struct canvas *canvas, const struct series *series) {
    double width = x_at(canvas, 0.5) - x_at(canvas, -0.5);
    double height = y_at(canvas, 0.5) - y_at(canvas, -0.5);
    bool labels_fit = height >= 14;
    EACH_MARK(mark, series)
        labels_fit &= mark->label && svg_text_width(mark->label) < width;
    EACH_MARK(mark, series) {
        struct xy at = {x_at(canvas, mark->x), y_at(canvas, mark->y)};
        double good = goodness(canvas->plot, mark->shade);
        svg_rectangle(canvas->svg, (struct xy){at.x - width / 2, at.y - height / 2},
                      (struct xy){at.x + width / 2 - 0.5, at.y + height / 2 - 0.5},
                      svg_ramp_colour(good).text, mark->tooltip);
        if (labels_fit)
            svg_text(canvas->svg, (struct xy){at.x, at.y + 4}, mark->label,
                     (struct text_style){ALIGN_MIDDLE, .colour = good < 0.45 ? "#FFFFFF" : NULL});
    }
}

static void draw_colour_bar(struct canvas *canvas) {
    const int STEPS = 32;
    const double STEP_WIDTH = 5;
    const struct plot *plot = canvas->plot;
    double left = (WIDTH - STEPS * STEP_WIDTH) / 2;
    canvas->used += LINE_HEIGHT + 6;
    for (int step = 0; step < STEPS; step++) {
        double share = step / (STEPS - 1.0);
        double x = left + step * STEP_WIDTH;
        svg_rectangle(canvas->svg, (struct xy){x, canvas->used - 10},
                      (struct xy){fmin(x + STEP_WIDTH + 1, WIDTH - left), canvas->used + 1},
                      svg_ramp_colour(plot->is_higher_better ? share : 1 - share).text, NULL);
    }

    char *low =
        text_format("%.4g%s", plot->shades.extent.least, plot->is_higher_better ? "" : " (best)");
    char *high =
        text_format("%.4g%s", plot->shades.extent.most, plot->is_higher_better ? " (best)" : "");
    svg_text(canvas->svg, (struct xy){left - 6, canvas->used}, low,
             (struct text_style){.align = ALIGN_END});
    svg_text(canvas->svg, (struct xy){WIDTH - left + 6, canvas->used}, high,
             (struct text_style){0});
    free(low);
    free(high);
}

/* ---- Lines, points and bars ---- */

/* Where a mark would be if it had another value. */
static struct xy at_value(const struct canvas *canvas, const struct mark *mark, double value) {
    return canvas->plot->has_rows ? (struct xy){x_at(canvas, value), y_at(canvas, mark->y)}
                                  : (struct xy){x_at(canvas, mark->x), y_at(canvas, value)};
}

static struct xy at_mark(const struct canvas *canvas, const struct mark *mark) {
    return (struct xy){x_at(canvas, mark->x), y_at(canvas, mark->y)};
}

static void draw_error_bar(const struct canvas *canvas, const struct mark *mark,
                           const char *colour) {
    if (!has_interval(mark))
        return;
    struct xy ends[] = {at_value(canvas, mark, mark->interval.low),
                        at_value(canvas, mark, mark->interval.high)};
    struct xy cap = canvas->plot->has_rows ? (struct xy){0, 3} : (struct xy){3, 0};
    svg_line(canvas->svg, ends[0], ends[1], colour);
    for (size_t i = 0; i < LENGTH(ends); i++)
        svg_line(canvas->svg, (struct xy){ends[i].x - cap.x, ends[i].y - cap.y},
                 (struct xy){ends[i].x + cap.x, ends[i].y + cap.y}, colour);
}

static int compare_x(const void *a, const void *b) {
    const struct mark *left = a;
    const struct mark *right = b;
    if (left->x != right->x)
        return left->x < right->x ? -1 : 1;
    return (left->y > right->y) - (left->y < right->y);
}

static void draw_line(const struct canvas *canvas, const struct series *series) {
    size_t count = series->count;
    struct mark *marks = COPY_ARRAY(series->marks, count);
    struct xy *points = NEW_ARRAY(struct xy, count);
    struct xy *band = NEW_ARRAY(struct xy, 2 * count);
    bool has_band = false;
    qsort(marks, count, sizeof *marks, compare_x);
    for (size_t i = 0; i < count; i++) {
        const struct mark *mark = &marks[i];
        bool is_wide = has_interval(mark);
        points[i] = at_mark(canvas, mark);
        band[i] = is_wide ? at_value(canvas, mark, mark->interval.low) : points[i];
        band[2 * count - 1 - i] = is_wide ? at_value(canvas, mark, mark->interval.high) : points[i];
        has_band |= is_wide;
    }

    if (has_band && count > MOST_MARKERS)
        svg_band(canvas->svg, band, 2 * count, LOOKS[series->look].colour);
    svg_curve(canvas->svg, points, count, &LOOKS[series->look]);
    free(band);
    free(points);
    free(marks);
}

static void draw_points(const struct canvas *canvas, const struct series *series) {
    const struct look *look = &LOOKS[series->look];
    bool is_dense = series->count > MOST_MARKERS && !canvas->plot->has_rows;
    double size = !is_dense ? 1 : series->kind == SERIES_LINE ? 0 : 0.45;
    EACH_MARK(mark, series) {
        if (!is_dense)
            draw_error_bar(canvas, mark, look->colour);
        svg_marker(canvas->svg, at_mark(canvas, mark), look, size, mark->tooltip);
    }
}

/* `index` is the series' number among those of bars. Where there are several, each bar has its
 * series' marker above it, so that colour is not needed to read them. */
static void draw_bars(const struct canvas *canvas, const struct series *series, size_t index) {
    const struct look *look = &LOOKS[series->look];
    bool has_rows = canvas->plot->has_rows;
    size_t count = count_bar_series(canvas->plot);
    double width = 0.8 / (double)count;
    EACH_MARK(own, series) {
        struct mark mark = *own;
        if (!has_rows)
            mark.x += width * ((double)index + 0.5) - 0.4;
        struct xy base = at_value(canvas, &mark, 0);
        struct xy tip = at_mark(canvas, &mark);
        struct xy half = has_rows ? (struct xy){0, 6}
                                  : (struct xy){tip.x - x_at(canvas, mark.x - 0.46 * width), 0};
        svg_rectangle(canvas->svg, (struct xy){base.x - half.x, base.y - half.y},
                      (struct xy){tip.x + half.x, tip.y + half.y}, look->colour, mark.tooltip);
        draw_error_bar(canvas, &mark, "#000000");
        if (has_rows)
            continue;
        if (count > 1)
            svg_marker(canvas->svg, (struct xy){tip.x, tip.y - 8}, look, 0.8, NULL);
        if (mark.label && svg_text_width(mark.label) < 2 * half.x && base.y - tip.y > 20)
            svg_text(canvas->svg, (struct xy){base.x, base.y - 6}, mark.label,
                     (struct text_style){ALIGN_MIDDLE, .colour = "#FFFFFF"});
    }
}

static void draw_rule(const struct canvas *canvas, const struct mark *mark) {
    if (!canvas->plot->has_rows) {
        double y = y_at(canvas, mark->y);
        svg_curve(canvas->svg, (struct xy[]){{canvas->left, y}, {canvas->right, y}}, 2, &RULE_LOOK);
        return;
    }
    /* It is drawn in pieces, so that it crosses no row's text. */
    for (size_t row = 0; row < canvas->plot->y.names.count; row++) {
        struct xy at = {x_at(canvas, mark->x), y_at(canvas, (double)row)};
        svg_curve(canvas->svg, (struct xy[]){{at.x, at.y - 9}, {at.x, at.y + 9}}, 2, &RULE_LOOK);
    }
}

static void draw_series(const struct canvas *canvas) {
    size_t bars = 0;
    EACH_SERIES(series, canvas->plot) {
        if (series->kind == SERIES_BARS)
            draw_bars(canvas, series, bars++);
        else if (series->kind == SERIES_CELLS)
            draw_cells(canvas, series);
        else if (series->kind == SERIES_RULE)
            draw_rule(canvas, series->marks);
        else if (series->kind == SERIES_LINE && series->count > 1)
            draw_line(canvas, series);
    }
    EACH_SERIES(series, canvas->plot)
        if (series->kind == SERIES_LINE || series->kind == SERIES_POINTS)
            draw_points(canvas, series);
}

/* Returns the height that has been used once the plot is drawn. */
static double draw_plot(const struct plot *plot, FILE *svg, double used) {
    struct canvas canvas = {plot, svg, used + 2, .left = EDGE, .right = WIDTH - EDGE};
    draw_heading(&canvas, plot->title, (struct text_style){.is_bold = true});
    draw_heading(&canvas, plot->subtitle, (struct text_style){.colour = AXIS_GREY});

    canvas.top = canvas.used + (plot->has_rows ? 8 : LINE_HEIGHT);
    canvas.bottom = canvas.top + FRAME_HEIGHT;
    if (plot->has_rows)
        draw_rows(&canvas);
    else
        draw_y_axis(&canvas);
    draw_x_axis(&canvas);
    draw_series(&canvas);
    if (is_heat_map(plot))
        draw_colour_bar(&canvas);
    else
        draw_legend(&canvas);
    return canvas.used + EDGE;
}

char *plots_draw(const struct plot *plots, size_t count, const char *source) {
    struct text_builder shapes;
    FILE *svg = text_begin(&shapes);
    double height = 0;
    for (size_t i = 0; i < count; i++)
        height = draw_plot(&plots[i], svg, height);

    char *title = text_format("%s%s%s", plots->title, plots->subtitle ? ": " : "",
                              plots->subtitle ? plots->subtitle : "");
    char *document = svg_document((struct xy){WIDTH, height}, title, source, text_end(&shapes));
    free(shapes.text);
    free(title);
    return document;
}
