#include "report/charts.h"

#include "base/memory.h"
#include "config/sweep.h"
#include "report/axis.h"

#include <math.h>

enum {
    MOST_MARKERS = 40,
    MOST_LINE_POINTS = 1000,
    MOST_CELLS_ACROSS = 100,
    MOST_LABELLED_CELLS = 64
};

/* A grid key, or all the zipped keys together. */
struct dimension {
    uint64_t keys; /* A bit for each of a result's settings. */
    char *label;
    struct names names; /* Its values as text, in the order in which they came. */
    json_t *places;     /* A hash table, from that text to its index. */
};

struct sample {
    size_t series;
    double figure, margin;
};

struct sweep_chart {
    struct dimension dimensions[MAX_AXES];
    size_t dimension_count;
    struct dimension series;
    const struct game_kind *kind;
    char *figure_name;
    struct sample *samples;
    uint32_t *places; /* By sample and dimension. */
    size_t count, capacity, place_capacity;
};

/* Takes over `name`. */
static size_t place_in(struct dimension *dimension, char *name) {
    const json_t *known = json_object_get(dimension->places, name);
    if (known) {
        free(name);
        return (size_t)json_integer_value(known);
    }
    json_object_set_new(dimension->places, name, json_integer((json_int_t)dimension->names.count));
    names_take(&dimension->names, name);
    return dimension->names.count - 1;
}

static size_t size_of(const struct dimension *dimension) {
    return dimension->names.count;
}

static const char *name_at(const struct dimension *dimension, size_t place) {
    return dimension->names.item[place];
}

static char *join_values(const struct dimension *dimension, const struct settings *settings) {
    char *text = NULL;
    for (uint64_t keys = dimension->keys; keys; keys &= keys - 1)
        text_append(&text, "%s%s", text ? ", " : "", settings->item[__builtin_ctzll(keys)].text);
    return text;
}

struct sweep_chart *sweep_chart_create(const struct settings *zipped, const struct result *first) {
    struct sweep_chart *chart = NEW(struct sweep_chart);
    const struct game_kind *kind = chart->kind = first->kind;
    chart->series.places = json_object();
    chart->figure_name = kind->endings ? text_format("%s player's %s rate", kind->seat_names[0],
                                                     kind->verdicts[0][kind->rates->outcome])
                                       : text_copy("mean score");
    struct dimension *zip = NULL;
    for (size_t i = 0; i < first->settings.count && i < MAX_AXES; i++) {
        const char *key = first->settings.item[i].key;
        bool is_zipped = settings_find(zipped, key) != NULL;
        struct dimension *at =
            is_zipped && zip ? zip : &chart->dimensions[chart->dimension_count++];
        zip = is_zipped ? at : zip;
        at->places = at->places ? at->places : json_object();
        text_append(&at->label, "%s%s", at->keys ? ", " : "", key);
        at->keys |= UINT64_C(1) << i;
    }
    return chart;
}

void sweep_chart_add(struct sweep_chart *chart, const struct result *result) {
    if (!chart->dimension_count)
        return;
    RESERVE(chart->samples, chart->capacity, chart->count + 1);
    RESERVE(chart->places, chart->place_capacity, (chart->count + 1) * chart->dimension_count);
    for (size_t i = 0; i < chart->dimension_count; i++)
        chart->places[chart->count * chart->dimension_count + i] = (uint32_t)place_in(
            &chart->dimensions[i], join_values(&chart->dimensions[i], &result->settings));
    chart->samples[chart->count++] =
        (struct sample){place_in(&chart->series, result_name(result)), result_headline(result),
                        result_margin(result)};
}

static void dimension_free(struct dimension *dimension) {
    free(dimension->label);
    names_free(&dimension->names);
    json_decref(dimension->places);
}

void sweep_chart_destroy(struct sweep_chart *chart) {
    if (!chart)
        return;
    for (size_t i = 0; i < chart->dimension_count; i++)
        dimension_free(&chart->dimensions[i]);
    dimension_free(&chart->series);
    free(chart->figure_name);
    free(chart->samples);
    free(chart->places);
    free(chart);
}

/* The dimensions that are drawn. Every other is held at its first value. */
struct view {
    const struct sweep_chart *chart;
    const struct dimension *x, *y;
    size_t most_across;
};

static size_t stride_of(const struct view *view, const struct dimension *dimension) {
    return (size_of(dimension) + view->most_across - 1) / view->most_across;
}

static size_t place_of(const struct view *view, size_t sample, const struct dimension *dimension) {
    const struct sweep_chart *chart = view->chart;
    return chart->places[sample * chart->dimension_count + (size_t)(dimension - chart->dimensions)];
}

static bool is_in_view(const struct view *view, size_t sample, size_t series) {
    const struct sweep_chart *chart = view->chart;
    for (const struct dimension *at = chart->dimensions;
         at < chart->dimensions + chart->dimension_count; at++) {
        size_t place = place_of(view, sample, at);
        if (at == view->x || at == view->y ? place % stride_of(view, at) : place)
            return false;
    }
    return chart->samples[sample].series == series;
}

/* Returns false, with the axis named by text, unless the values are numbers far enough apart. */
static bool set_number_axis(struct plot *plot, const struct dimension *x) {
    struct number_axis axis = {0};
    for (size_t place = 0; place < size_of(x); place++) {
        char *end;
        double number = strtod(name_at(x, place), &end);
        if (!*end && fabs(number) <= 1e15)
            axis_include(&axis, number);
    }
    if (axis.count < size_of(x) || !axis_has_span(&axis)) {
        plot_name_ticks(plot, 'x', &x->names);
        return false;
    }
    axis.wants_logarithms =
        axis.least > 0 && axis.most >= 100 * axis.least && size_of(x) <= MOST_MARKERS;
    axis_draw(&axis, plot, 'x');
    return true;
}

static void draw_lines(const struct view *view, size_t shown, struct page *page) {
    const struct sweep_chart *chart = view->chart;
    struct plot plot;
    plot_begin(&plot, "Each strategy across the sweep", view->x->label, chart->figure_name);
    bool has_numbers = set_number_axis(&plot, view->x), is_dense = size_of(view->x) > MOST_MARKERS;
    for (size_t series = 0; series < shown; series++) {
        fprintf(plot.file, "$data%zu << END\n", series);
        for (size_t i = 0; i < chart->count; i++) {
            size_t place = place_of(view, i, view->x);
            if (is_in_view(view, i, series))
                fprintf(plot.file, "%.17g %.17g %.17g\n",
                        has_numbers ? strtod(name_at(view->x, place), NULL) : (double)place,
                        chart->samples[i].figure, fmax(chart->samples[i].margin, 0));
        }
        fputs("END\n", plot.file);
        plot_series(&plot, NULL,
                    is_dense ? "$data%zu using 1:($2-$3):($2+$3) with filledcurves fill "
                               "transparent solid 0.25 noborder lt %zu"
                             : "$data%zu with yerrorbars lt %zu lw 1",
                    series, series + 1);
        plot_series(&plot, name_at(&chart->series, series),
                    is_dense ? "$data%zu with lines lt %zu lw 1"
                             : "$data%zu with linespoints lt %zu",
                    series, series + 1);
    }
    page_figure(page, &plot, "sweep");
}

static void draw_heat_map(const struct view *view, size_t series, struct page *page) {
    const struct sweep_chart *chart = view->chart;
    char *title = text_format("%s: %s", name_at(&chart->series, series), chart->figure_name);
    char *file_name = text_format("sweep-%zu", series + 1);
    double least = INFINITY, most = -INFINITY;
    struct plot plot;
    plot_begin(&plot, title, view->x->label, view->y->label);
    plot_name_ticks(&plot, 'x', &view->x->names);
    plot_name_ticks(&plot, 'y', &view->y->names);
    fputs("unset grid\n$data << END\n", plot.file);
    for (size_t i = 0; i < chart->count; i++)
        if (is_in_view(view, i, series)) {
            fprintf(plot.file, "%zu %zu %.10g\n", place_of(view, i, view->x),
                    place_of(view, i, view->y), chart->samples[i].figure);
            least = fmin(least, chart->samples[i].figure);
            most = fmax(most, chart->samples[i].figure);
        }
    fprintf(plot.file, "END\nset cbrange [%.10g:%.10g]\n", least,
            most > least ? most : least * 2 + 1);
    /* A border in the cell's own colour closes the hairlines between cells. */
    plot_series(&plot, NULL,
                "$data using 1:2:(%g):(%g):3 with boxxyerror fill solid 1 border lw 0.6 lc palette",
                (double)stride_of(view, view->x) / 2, (double)stride_of(view, view->y) / 2);
    if (size_of(view->x) * size_of(view->y) <= MOST_LABELLED_CELLS && size_of(view->x) <= 10)
        plot_series(&plot, NULL,
                    "$data using 1:2:(sprintf('%%.3g', $3)):($3 < %.10g ? 0xFFFFFF : 0) with "
                    "labels font ',12' tc rgb variable",
                    least + 0.55 * (most - least) + (most == least));
    page_figure(page, &plot, file_name);
    free(file_name);
    free(title);
}

static void explain_view(const struct view *view, size_t shown, struct page *page) {
    const struct sweep_chart *chart = view->chart;
    page_text(page, "h2", "The sweep");
    if (!view->y)
        page_text(page, "p",
                  "Bars and bands are 95%% intervals, which can be thinner than the line.");
    for (const struct dimension *at = chart->dimensions;
         at < chart->dimensions + chart->dimension_count; at++) {
        if (at != view->x && at != view->y)
            page_text(page, "p", "Shown with %s at %s.", at->label, name_at(at, 0));
        else if (stride_of(view, at) > 1)
            page_text(page, "p", "One value of %s in %zu is shown.", at->label,
                      stride_of(view, at));
    }
    if (shown < size_of(&chart->series))
        page_text(page, "p", "Only the first %zu %s are shown.", shown,
                  chart->kind->seats > 1 ? "pairs" : "strategies");
}

void sweep_chart_draw(const struct sweep_chart *chart, struct page *page) {
    struct view view = {.chart = chart};
    for (const struct dimension *at = chart->dimensions;
         at < chart->dimensions + chart->dimension_count; at++) {
        if (size_of(at) > (view.x ? size_of(view.x) : 1)) {
            view.y = view.x;
            view.x = at;
        } else if (size_of(at) > (view.y ? size_of(view.y) : 1)) {
            view.y = at;
        }
    }
    if (!view.x)
        return;
    size_t shown = size_of(&chart->series) < PLOT_SERIES ? size_of(&chart->series) : PLOT_SERIES;
    view.most_across = view.y ? MOST_CELLS_ACROSS : MOST_LINE_POINTS;
    explain_view(&view, shown, page);
    if (!view.y)
        draw_lines(&view, shown, page);
    for (size_t series = 0; view.y && series < shown; series++)
        draw_heat_map(&view, series, page);
}
