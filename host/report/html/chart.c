#include "report/html/chart.h"

#include "base/memory.h"
#include "report/analysis/fairness.h"

#include <string.h>

/* A chart past any of these limits could not be read, so it is left out. */
enum { MOST_READINGS = 20000, MOST_ROWS = 30, MOST_CELLS_ACROSS = 64 };

enum { MOST_BARS_IN_A_GROUP = 4, LEAST_HEAT_SIDE = 4, MOST_DECIMALS = 6 };

/* Longer labels, in characters, would squash a plot, so they become the titles of panels. */
enum { WIDEST_TICK = 16, WIDEST_NAME = 48 };

/* ---- Readings ---- */

struct reading reading_of_figure(uint32_t pool, struct pooled figure, struct sample sample,
                                 double unit) {
    return (struct reading){
        pool,
        estimate_times(estimate_exact(figure.exact, sample.seeds, figure.bounds), unit),
        estimate_times(estimate_played(&figure, sample), unit),
        .published = NAN,
        .x = NAN,
        .reference = NAN};
}

struct reading reading_of_estimate(uint32_t pool, struct estimate estimate, double unit) {
    estimate = estimate_times(estimate, unit);
    return (struct reading){pool,
                            estimate.is_exact ? estimate : NO_ESTIMATE,
                            estimate.is_exact ? NO_ESTIMATE : estimate,
                            .published = NAN,
                            .x = NAN,
                            .reference = NAN};
}

/* The exact value if it is known, and otherwise the simulated one. */
static struct estimate best_of(const struct reading *reading) {
    return isnan(reading->exact.value) ? reading->played : reading->exact;
}

void chart_add(struct chart *chart, struct reading reading) {
    if (isnan(best_of(&reading).value))
        return;
    /* Past the limit, they only need to be counted. */
    if (chart->count < MOST_READINGS) {
        RESERVE(chart->readings, chart->capacity, chart->count + 1);
        chart->readings[chart->count] = reading;
    }
    chart->count++;
}

/* Appends a value, with enough decimals to show two digits of its margin. */
static void append_estimate(char **text, struct estimate estimate, bool is_signed) {
    bool has_margin = estimate.margin > 1e-12 * fabs(estimate.value);
    double wanted = has_margin ? 1 - floor(log10(estimate.margin))
                               : fmin(4, 5 - floor(log10(fabs(estimate.value))));
    int decimals = (int)fmin(fmax(wanted, 0), MOST_DECIMALS);
    text_append(text, "%s%s", is_signed && estimate.value >= 0 ? "+" : "",
                text_figure(decimals, estimate.value).text);
    if (has_margin && estimate_is_lopsided(estimate))
        text_append(text, " (%.*f to %.*f)", decimals, estimate_interval(estimate).low, decimals,
                    estimate_interval(estimate).high);
    else if (has_margin)
        text_append(text, " ± %.*f", decimals, estimate.margin);
}

/* Returns text such as "16.863 ± 0.012, exact 16.8636". The caller frees it. */
static char *figures_of(const struct chart *chart, const struct reading *reading) {
    char *text = NULL;
    if (!isnan(reading->played.value))
        append_estimate(&text, reading->played, chart->is_signed);
    if (!isnan(reading->exact.value)) {
        text_append(&text, "%s", text ? ", exact " : "");
        append_estimate(&text, reading->exact, chart->is_signed);
    }
    return text;
}

static char *tooltip_of(const struct chart *chart, const struct reading *reading) {
    const struct pools *pools = chart->pools;
    char *text = pool_name(pools, reading->pool);
    for (size_t key = 0; key < pools->key_count; key++)
        text_append(&text, "\n%s: %s", pools->factors[key].label,
                    pool_level(pools, reading->pool, key).label);
    if (chart->x_label)
        text_append(&text, "\n%s: %s", chart->x_label, text_grouped(reading->x).text);

    char *figures = figures_of(chart, reading);
    text_append(&text, "\n%s: %s", chart->value_label, figures);
    if (!isnan(reading->published))
        text_append(&text, ", published %.15g", reading->published);
    free(figures);
    return text;
}

/* ---- What tells the readings apart ---- */

/* A seat, a match's line-up, a swept key, or several keys that change together. Its factor has only
 * the levels that the readings have. */
struct variable {
    struct factor factor;
    uint32_t *level_of; /* By reading. */
    bool is_key;
    bool is_used; /* It is an axis or the colours. Any other makes panels. */
    size_t widest;
    bool is_numeric;
};

enum chart_form { CHART_ROWS, CHART_LINES, CHART_HEAT };

struct layout {
    const struct chart *chart;
    const struct reading *readings; /* Those of one kind of score. */
    size_t count;
    struct variable *variables;
    size_t variable_count;

    enum chart_form form;
    struct variable *major; /* The rows or the x axis, or NULL. */
    struct variable *minor; /* The colours or a heat map's y axis, or NULL. */
    uint32_t *panel_of;     /* By reading. */
    uint32_t panel_count;
};

#define EACH_VARIABLE(at, layout)                                                                  \
    for (struct variable * (at) = (layout)->variables;                                             \
         (at) < (layout)->variables + (layout)->variable_count; (at)++)

static uint32_t count_of(const struct variable *variable) {
    return variable ? factor_count(&variable->factor) : 1;
}

static struct level level_at(const struct variable *variable, size_t reading) {
    return factor_level(&variable->factor, variable->level_of[reading]);
}

static struct variable *new_variable(struct layout *layout, char *label, bool is_key) {
    struct variable *variable = &layout->variables[layout->variable_count++];
    *variable = (struct variable){factor_create("", label), NEW_ARRAY(uint32_t, layout->count),
                                  is_key, .is_numeric = true};
    return variable;
}

static void set_level(struct variable *variable, size_t reading, struct level level) {
    size_t width = text_span(level.label, SIZE_MAX).columns;
    variable->level_of[reading] = factor_add(&variable->factor, level);
    variable->widest = width > variable->widest ? width : variable->widest;
    variable->is_numeric &= fabs(level.number) <= 1e15;
}

/* A line-up of one strategy is one level for any number of players, so that it can be followed
 * across them. */
static void add_lineups(struct layout *layout) {
    const struct pools *pools = layout->chart->pools;
    struct variable *variable = new_variable(layout, text_copy("line-up"), false);
    for (size_t i = 0; i < layout->count; i++) {
        uint32_t pool = layout->readings[i].pool;
        char *name = seats_are_alike(pools, pool)
                         ? text_format("all %s", pool_strategy(pools, pool, 0))
                         : pool_name(pools, pool);
        set_level(variable, i, level_of_text(name));
        free(name);
    }
}

/* Adds a variable for the factor `first`, with any others whose entry in `leaders` is `first`. */
static void add_factors(struct layout *layout, size_t first, const size_t *leaders) {
    const struct pools *pools = layout->chart->pools;
    char *label = text_copy(pools->factors[first].label);
    for (size_t key = 0; key < pools->key_count; key++)
        if (key != first && leaders[key] == first)
            text_append(&label, ", %s", pools->factors[key].label);

    struct variable *variable = new_variable(layout, label, first < pools->key_count);
    for (size_t i = 0; i < layout->count; i++) {
        uint32_t pool = layout->readings[i].pool;
        struct level level = pool_level(pools, pool, first);
        char *words = text_copy(level.label);
        for (size_t key = 0; key < pools->key_count; key++)
            if (key != first && leaders[key] == first) {
                text_append(&words, ", %s", pool_level(pools, pool, key).label);
                variable->is_numeric = false;
            }
        level.label = words;
        set_level(variable, i, level);
        free(words);
    }
}

/* Whether the readings have several levels of `key`, but only one for each level of `leader`. */
static bool follows(const struct layout *layout, size_t key, size_t leader) {
    const struct pools *pools = layout->chart->pools;
    const uint32_t *first = pool_levels(pools, layout->readings->pool);
    uint32_t *seen = NEW_ARRAY(uint32_t, factor_count(&pools->factors[leader]));
    bool is_fixed = true;
    bool varies = false;
    for (size_t i = 0; is_fixed && i < layout->count; i++) {
        const uint32_t *levels = pool_levels(pools, layout->readings[i].pool);
        uint32_t *known = &seen[levels[leader]];
        is_fixed = !*known || *known == levels[key] + 1;
        *known = levels[key] + 1;
        varies |= levels[key] != first[key];
    }
    free(seen);
    return is_fixed && varies;
}

static void add_variables(struct layout *layout) {
    const struct pools *pools = layout->chart->pools;
    layout->variables = NEW_ARRAY(struct variable, pools->factor_count);

    /* Keys that change together, as those of `sweep.zip` do, make one variable. */
    size_t *leaders = NEW_ARRAY(size_t, pools->key_count);
    for (size_t key = 0; key < pools->key_count; key++)
        leaders[key] = key;
    for (size_t leader = 0; leader < pools->key_count; leader++)
        for (size_t key = 0; leaders[leader] == leader && key < pools->key_count; key++)
            if (key != leader && follows(layout, key, leader))
                leaders[key] = leader;

    if (pools->card.is_match)
        add_lineups(layout);
    for (unsigned seat = 0; !pools->card.is_match && seat < pools->card.seats; seat++)
        add_factors(layout, pools->key_count + seat, leaders);
    for (size_t key = 0; key < pools->key_count; key++)
        if (leaders[key] == key)
            add_factors(layout, key, leaders);
    free(leaders);
}

/* ---- Choosing the form ---- */

/* Sorts the readings into panels by the variables that are not used. */
static void make_panels(struct layout *layout) {
    struct catalog panels = {0};
    uint32_t *levels = NEW_ARRAY(uint32_t, layout->variable_count);
    for (size_t i = 0; i < layout->count; i++) {
        for (size_t v = 0; v < layout->variable_count; v++)
            levels[v] = layout->variables[v].is_used ? 0 : layout->variables[v].level_of[i];
        layout->panel_of[i] = catalog_add(&panels, levels, layout->variable_count * sizeof *levels);
    }
    layout->panel_count = panels.count;
    catalog_free(&panels);
    free(levels);
}

static bool is_same(double a, double b) {
    return a == b || (isnan(a) && isnan(b));
}

/* Whether each panel could still have one dashed line if the variable were its colours. */
static bool keeps_references(struct layout *layout, struct variable *variable) {
    variable->is_used = true;
    make_panels(layout);
    variable->is_used = false;
    double *references = NEW_ARRAY(double, layout->panel_count);
    for (size_t i = 0; i < layout->count; i++)
        references[layout->panel_of[i]] = layout->readings[i].reference;
    bool is_kept = true;
    for (size_t i = 0; i < layout->count; i++)
        is_kept &= is_same(references[layout->panel_of[i]], layout->readings[i].reference);
    free(references);
    return is_kept;
}

typedef bool suits(const struct variable *variable);

static bool is_seat(const struct variable *variable) {
    return !variable->is_key;
}

static bool is_key_for_rows(const struct variable *variable) {
    return variable->is_key && variable->widest <= WIDEST_NAME;
}

static bool is_key_for_ticks(const struct variable *variable) {
    return variable->is_key && (variable->widest <= WIDEST_TICK || variable->is_numeric);
}

static bool is_seat_for_ticks(const struct variable *variable) {
    return is_seat(variable) && variable->widest <= WIDEST_TICK;
}

static bool is_heat_side(const struct variable *variable) {
    return is_key_for_ticks(variable) && count_of(variable) >= LEAST_HEAT_SIDE;
}

/* Whether a line through its levels would mean something. */
static bool is_ordered(const struct variable *variable) {
    bool has_numbers = true;
    for (uint32_t i = 0; i < count_of(variable); i++)
        has_numbers &= isfinite(factor_level(&variable->factor, i).number);
    return has_numbers && is_key_for_ticks(variable) && count_of(variable) > 2;
}

/* Returns the unused variable with the most levels among those that pass the test, or NULL. */
static struct variable *find(const struct layout *layout, suits *test) {
    struct variable *best = NULL;
    EACH_VARIABLE(variable, layout)
        if (!variable->is_used && count_of(variable) > count_of(best) && test(variable))
            best = variable;
    return best;
}

static size_t count_suited(const struct layout *layout, suits *test) {
    size_t count = 0;
    EACH_VARIABLE(variable, layout)
        count += !variable->is_used && count_of(variable) > 1 && test(variable);
    return count;
}

/* Uses `first`, or `second` if that is NULL. Returns the one that it used. */
static struct variable *use(struct variable *first, struct variable *second) {
    struct variable *variable = first ? first : second;
    if (variable)
        variable->is_used = true;
    return variable;
}

/* The colours show the strategies if they can, and otherwise the key with the most levels. */
static void choose_lines(struct layout *layout, struct variable *x) {
    uint32_t most = layout->chart->has_bars ? MOST_BARS_IN_A_GROUP : LOOK_COUNT;
    struct variable *colours = NULL;
    layout->form = CHART_LINES;
    layout->major = use(x, NULL);
    EACH_VARIABLE(variable, layout) {
        bool is_better = count_of(variable) > count_of(colours) && (!colours || colours->is_key);
        if (is_better && !variable->is_used && count_of(variable) <= most &&
            variable->widest <= WIDEST_NAME && keeps_references(layout, variable))
            colours = variable;
    }
    layout->minor = use(colours, NULL);
}

static void choose_heat(struct layout *layout, struct variable *x, suits *y) {
    layout->form = CHART_HEAT;
    layout->major = use(x, NULL);
    layout->minor = use(find(layout, y), NULL);
}

static void choose_form(struct layout *layout) {
    struct variable *ordered = find(layout, is_ordered);
    struct variable *key = find(layout, is_key_for_ticks);
    struct variable *seat = find(layout, is_seat);
    if (layout->chart->x_label) {
        choose_lines(layout, NULL);
    } else if (count_suited(layout, is_heat_side) > 1) {
        choose_heat(layout, ordered && is_heat_side(ordered) ? ordered : key, is_heat_side);
    } else if (ordered || count_of(key) > (seat ? LOOK_COUNT : MOST_ROWS)) {
        choose_lines(layout, ordered && count_of(key) <= LOOK_COUNT ? ordered : key);
    } else if (count_suited(layout, is_seat_for_ticks) > 1) {
        choose_heat(layout, &layout->variables[1], is_seat_for_ticks);
    } else {
        layout->form = CHART_ROWS;
        layout->major = use(seat, find(layout, is_key_for_rows));
    }
    make_panels(layout);
}

static bool is_readable(const struct layout *layout) {
    if (layout->form == CHART_HEAT && (count_of(layout->major) > MOST_CELLS_ACROSS ||
                                       count_of(layout->minor) > MOST_CELLS_ACROSS))
        return false;
    return layout->panel_count <= MOST_PANELS &&
           (layout->form != CHART_ROWS || count_of(layout->major) <= MOST_ROWS);
}

/* ---- Filling the panels ---- */

static void name_axis(struct axis *axis, const struct variable *variable) {
    for (uint32_t i = 0; i < count_of(variable); i++)
        names_take(&axis->names, text_copy(factor_level(&variable->factor, i).label));
}

static struct mark mark_of(const struct chart *chart, const struct reading *reading, double x,
                           double y, struct estimate estimate) {
    return (struct mark){x, y, estimate_interval(estimate), .tooltip = tooltip_of(chart, reading)};
}

/* Returns a number of about five characters. The caller frees it. */
static char *short_figure(double value) {
    double size = fabs(value);
    if (size >= 1e5 || (size > 0 && size < 0.01))
        return text_format("%.0e", value);
    return text_format("%.*f",
                       size >= 1000 || size == 0 ? 0
                       : size >= 100             ? 1
                       : size >= 1               ? 2
                                                 : 3,
                       value);
}

static void fill_heat(struct plot *plot, const struct layout *layout, uint32_t panel) {
    const struct chart *chart = layout->chart;
    plot->x.label = layout->major->factor.label;
    plot->y.label = layout->minor->factor.label;
    name_axis(&plot->x, layout->major);
    name_axis(&plot->y, layout->minor);
    plot->shades.wants_logarithms = chart->wants_logarithms;
    plot->is_higher_better = chart->is_higher_better;
    plot_begin_series(plot, SERIES_CELLS, 0, NULL);

    for (size_t i = 0; i < layout->count; i++) {
        if (layout->panel_of[i] != panel)
            continue;
        struct mark mark = mark_of(chart, &layout->readings[i], layout->major->level_of[i],
                                   layout->minor->level_of[i], NO_ESTIMATE);
        mark.shade = best_of(&layout->readings[i]).value;
        mark.label = short_figure(mark.shade);
        plot_add(plot, mark);
    }
}

static struct axis value_axis(const struct chart *chart) {
    /* A curve of training is about small changes, so it may magnify them. */
    return (struct axis){chart->value_label, .wants_logarithms = chart->wants_logarithms,
                         .least_span = chart->x_label ? 0 : 0.1,
                         .starts_at_zero = chart->starts_at_zero};
}

static void add_reference(struct plot *plot, const struct chart *chart, double value) {
    if (isnan(value))
        return;
    plot_begin_series(plot, SERIES_RULE, 0, chart->reference_name);
    plot_add(plot, plot->has_rows ? (struct mark){.x = value, .y = NAN}
                                  : (struct mark){.x = NAN, .y = value});
}

static void set_x_axis(struct axis *axis, const struct layout *layout) {
    const struct variable *major = layout->major;
    axis->label = major ? major->factor.label : layout->chart->x_label;
    if (major && !major->is_numeric) {
        name_axis(axis, major);
        return;
    }
    for (size_t i = 0; i < layout->count; i++)
        extent_include(&axis->extent, major ? level_at(major, i).number : layout->readings[i].x);
    axis->wants_logarithms = axis->extent.least > 0 &&
                             axis->extent.most > 50 * axis->extent.least && major &&
                             count_of(major) <= MOST_ROWS;
    axis->starts_at_zero = !major && !layout->chart->has_bars;
}

static double x_of_reading(const struct layout *layout, size_t index) {
    const struct variable *major = layout->major;
    if (!major)
        return layout->readings[index].x;
    return major->is_numeric ? level_at(major, index).number : major->level_of[index];
}

static void fill_lines(struct plot *plot, const struct layout *layout, uint32_t panel) {
    const struct chart *chart = layout->chart;
    const struct variable *major = layout->major;
    const struct variable *colours = layout->minor;
    enum series_kind kind = chart->has_bars               ? SERIES_BARS
                            : !major || is_ordered(major) ? SERIES_LINE
                                                          : SERIES_POINTS;
    set_x_axis(&plot->x, layout);
    plot->y = value_axis(chart);
    if (colours && (colours->is_key || chart->pools->card.seats > 1))
        plot->legend_title = colours->factor.label;

    double reference = NAN;
    for (uint32_t colour = 0; colour < count_of(colours); colour++) {
        bool is_begun = false;
        for (size_t i = 0; i < layout->count; i++) {
            const struct reading *reading = &layout->readings[i];
            if (layout->panel_of[i] != panel || (colours && colours->level_of[i] != colour))
                continue;
            if (!is_begun)
                plot_begin_series(plot, kind, colour, colours ? level_at(colours, i).label : NULL);
            is_begun = true;
            double x = x_of_reading(layout, i);
            struct mark mark = mark_of(chart, reading, x, best_of(reading).value, best_of(reading));
            mark.label = chart->has_bars ? short_figure(mark.y) : NULL;
            plot_add(plot, mark);
            reference = reading->reference;
        }
    }
    add_reference(plot, chart, reference);
}

/* Lists a panel's readings by their index, best first. Returns how many there are. */
static size_t sort_rows(const struct layout *layout, uint32_t panel, size_t *rows) {
    double sign = layout->chart->is_higher_better ? -1 : 1;
    size_t count = 0;
    for (size_t i = 0; i < layout->count && count < MOST_ROWS; i++) {
        if (layout->panel_of[i] != panel)
            continue;
        double value = sign * best_of(&layout->readings[i]).value;
        size_t at = count++;
        for (; at && sign * best_of(&layout->readings[rows[at - 1]]).value > value; at--)
            rows[at] = rows[at - 1];
        rows[at] = i;
    }
    return count;
}

static void fill_rows(struct plot *plot, const struct layout *layout, uint32_t panel) {
    static const char *const SERIES_NAMES[] = {"simulated", "exact", "published"};
    static const unsigned SERIES_LOOKS[] = {0, 1, 6};
    const struct chart *chart = layout->chart;
    const struct variable *names = layout->major ? layout->major : layout->variables;
    size_t rows[MOST_ROWS];
    size_t count = sort_rows(layout, panel, rows);
    plot->has_rows = true;
    plot->x = value_axis(chart);

    for (size_t row = 0; row < count; row++) {
        const char *label = level_at(names, rows[row]).label;
        names_take(&plot->y.names, names->is_key ? text_format("%s: %s", names->factor.label, label)
                                                 : text_copy(label));
    }

    for (size_t series = 0; series < LENGTH(SERIES_NAMES); series++) {
        bool is_begun = false;
        for (size_t row = 0; row < count; row++) {
            const struct reading *reading = &layout->readings[rows[row]];
            const struct estimate estimates[] = {
                reading->played, reading->exact, {.value = reading->published}};
            if (isnan(estimates[series].value))
                continue;
            if (!is_begun)
                plot_begin_series(plot, SERIES_POINTS, SERIES_LOOKS[series], SERIES_NAMES[series]);
            is_begun = true;
            struct mark mark =
                mark_of(chart, reading, estimates[series].value, (double)row, estimates[series]);
            mark.label = figures_of(chart, reading);
            plot_add(plot, mark);
        }
    }
    add_reference(plot, chart, count ? layout->readings[*rows].reference : NAN);
}

/* Returns the settings that a panel's readings share, or NULL. The caller frees it. */
static char *subtitle_of(const struct layout *layout, size_t reading) {
    char *text = NULL;
    EACH_VARIABLE(variable, layout) {
        bool names_the_rows = layout->form == CHART_ROWS && !layout->major && !variable->is_key &&
                              variable == layout->variables;
        if (variable->is_used || names_the_rows)
            continue;
        bool needs_label = variable->is_key || layout->chart->pools->card.seats > 1;
        text_append(&text, "%s%s%s%s", text ? "; " : "", needs_label ? variable->factor.label : "",
                    needs_label ? ": " : "", level_at(variable, reading).label);
    }
    return text;
}

static void explain(const struct layout *layout, bool shares_axes, struct page *page) {
    const struct chart *chart = layout->chart;
    uint32_t seeds = 1;
    size_t exact = 0;
    bool has_intervals = false;
    for (const struct reading *at = layout->readings; at < layout->readings + layout->count; at++) {
        uint32_t own_seeds = chart->pools->item[at->pool].sample.seeds;
        seeds = own_seeds > seeds ? own_seeds : seeds;
        exact += isnan(at->exact.value) ? 0 : 1;
        has_intervals |=
            best_of(at).margin > 0 || (layout->form == CHART_ROWS && at->played.margin > 0);
    }

    if (chart->explanation)
        page_note(page, "%s", chart->explanation);
    if (layout->form == CHART_ROWS && layout->major)
        page_note(page, "The best row comes first.");
    if (layout->form == CHART_HEAT)
        page_note(page, "Each cell shows the %s, and yellow is best.", chart->value_label);
    if (layout->form != CHART_ROWS && !chart->is_never_exact)
        page_note(page, "The values are %s.",
                  !exact                  ? "simulated"
                  : exact < layout->count ? "exact where that is known, and otherwise simulated"
                                          : "exact");

    if (has_intervals && layout->form != CHART_HEAT)
        page_note(page,
                  "Error bars and bands are 95%% confidence intervals, which can be too small "
                  "to see.");
    if (seeds > 1)
        page_note(page, "Values are means over %s seeds.", text_grouped(seeds).text);
    if (!shares_axes)
        page_note(page, "Each panel has its own scale.");
}

static void draw_panels(const struct layout *layout, struct page *page) {
    static void (*const FILL[])(struct plot *, const struct layout *, uint32_t) = {
        [CHART_ROWS] = fill_rows, [CHART_LINES] = fill_lines, [CHART_HEAT] = fill_heat};
    struct plot plots[MOST_PANELS] = {0};
    /* Boards differ by far more than rounds of training do. On one axis, every curve would be flat.
     */
    bool shares_axes = true;
    for (size_t i = 0; i < layout->count; i++) {
        struct plot *plot = &plots[layout->panel_of[i]];
        if (plot->title)
            continue;
        plot->title = text_copy(layout->chart->title);
        plot->subtitle = subtitle_of(layout, i);
        FILL[layout->form](plot, layout, layout->panel_of[i]);
        shares_axes &= is_same(layout->readings[i].reference, layout->readings->reference) ||
                       layout->chart->has_bars;
    }
    if (shares_axes)
        plots_share_axes(plots, layout->panel_count);

    page_end_block(page);
    explain(layout, shares_axes, page);
    for (uint32_t panel = 0; panel < layout->panel_count; panel++)
        page_figure(page, &plots[panel], layout->chart->file_name);
}

static struct layout layout_create(const struct chart *chart, const struct reading *readings,
                                   size_t count) {
    struct layout layout = {chart, readings, count, .panel_of = NEW_ARRAY(uint32_t, count)};
    add_variables(&layout);
    choose_form(&layout);
    return layout;
}

static void layout_free(struct layout *layout) {
    EACH_VARIABLE(variable, layout) {
        factor_free(&variable->factor);
        free(variable->level_of);
    }
    free(layout->variables);
    free(layout->panel_of);
}

/* Lays out the readings of each kind of score apart, since they cannot share an axis. `sorted` has
 * room for them all. Returns how many layouts there are. */
static size_t lay_out_scales(const struct chart *chart, struct reading *sorted,
                             struct layout *layouts) {
    uint32_t scales = chart->mixes_scales ? 1 : factor_count(pools_scales(chart->pools));
    size_t layout_count = 0;
    for (uint32_t scale = 0; scale < scales; scale++) {
        size_t count = 0;
        for (size_t i = 0; i < chart->count; i++)
            if (scales == 1 || pool_scale(chart->pools, chart->readings[i].pool) == scale)
                sorted[count++] = chart->readings[i];
        if (count)
            layouts[layout_count++] = layout_create(chart, sorted, count);
        sorted += count;
    }
    return layout_count;
}

bool chart_draw(struct chart *chart, struct page *page) {
    if (!chart->count)
        return false;
    bool is_drawn = chart->count <= MOST_READINGS;
    if (is_drawn) {
        struct reading *sorted = NEW_ARRAY(struct reading, chart->count);
        struct layout *layouts = NEW_ARRAY(struct layout, factor_count(pools_scales(chart->pools)));
        size_t count = lay_out_scales(chart, sorted, layouts);
        size_t panels = 0;
        for (size_t i = 0; i < count; i++) {
            panels += layouts[i].panel_count;
            is_drawn &= is_readable(&layouts[i]) && panels <= MOST_PANELS;
        }
        for (size_t i = 0; i < count; i++) {
            if (is_drawn)
                draw_panels(&layouts[i], page);
            layout_free(&layouts[i]);
        }
        free(layouts);
        free(sorted);
    }

    if (!is_drawn)
        page_leave_out(page, chart->title);
    free(chart->readings);
    chart->readings = NULL;
    chart->count = chart->capacity = 0;
    return is_drawn;
}
