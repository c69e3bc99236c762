#include "analysis/point_grids.h"

#include "base/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_CROSS_STRATEGIES = 6 };

static size_t cross_size(const struct analysis *analysis) {
    return (size_t)lround(sqrt((double)analysis->points));
}

bool points_cross(const struct analysis *analysis) {
    const struct scorecard *card = &analysis->pools.card;
    size_t size = cross_size(analysis);
    return analysis->row_count && analysis_is_small(analysis) && card->seats == 2 &&
           !card->is_match && size * size == analysis->points && size <= MOST_CROSS_STRATEGIES &&
           !analysis->rows[0]->settings.count;
}

/* Lists the rates of a game's outcomes in order, with slashes between. If `result` is NULL, it
 * lists the outcomes' names. */
static char *rates_text(const struct scorecard *card, const struct result *result, bool is_exact) {
    char *text = text_copy("");
    for (unsigned outcome = 0; outcome < card->count; outcome++)
        for (unsigned i = 0; i < card->count; i++) {
            if (card->measures[i]->value != measure_has_score ||
                card->measures[i]->which != outcome)
                continue;
            double rate = !result    ? 0
                          : is_exact ? result->figures[i].exact
                                     : result->figures[i].played;
            if (!isnan(rate))
                text_append(&text, "%s%s", *text ? "/" : "",
                            result ? text_figure(2, 100 * rate).text
                                   : card->kind->verdicts[0][outcome]);
        }
    return text;
}

/* A rate has a single column, unless the run is ranked by it. */
static bool is_brief(const struct pools *pools, unsigned measure) {
    return measure_is_rate(pools->card.measures[measure]) && !(pools->ranked_by >> measure & 1);
}

/* The published figure stands before the optional measures. */
static void add_headings(struct grid *grid, const struct pools *pools, bool are_optional) {
    for (unsigned i = 0; i < pools->card.count; i++) {
        const struct measure *measure = pools->card.measures[i];
        if (measure->is_optional != are_optional)
            continue;
        grid_cell(grid, "%s%s",
                  is_brief(pools, i) && pools->item->sample.games == 0 ? "exact " : "",
                  measure->heading);
        if (!is_brief(pools, i)) {
            grid_cell(grid, "95%% interval");
            grid_cell(grid, "exact %s", measure->heading);
        }
    }
}

static void add_figures(struct grid *grid, const struct pools *pools, const struct result *result,
                        bool are_optional) {
    for (unsigned i = 0; i < result->card.count; i++) {
        const struct measure *measure = result->card.measures[i];
        struct figure figure = result->figures[i];
        struct interval interval = figure_interval(figure, result->games);
        double unit = measure_unit(measure);
        int decimals = measure_is_score(measure) && result_value(result, i) >= 1e5 ? 0 : 4;
        if (measure->is_optional != are_optional)
            continue;
        grid_figure(grid, decimals,
                    unit * (is_brief(pools, i) ? result_value(result, i) : figure.played),
                    measure_sign(measure));
        if (!is_brief(pools, i)) {
            grid_interval(grid, decimals, unit * interval.low, unit * interval.high);
            grid_figure(grid, decimals + 2, unit * figure.exact, measure_sign(measure));
        }
    }
}

static void finish_header(struct grid *grid, const struct pools *pools) {
    if (scorecard_has_score(&pools->card)) {
        add_headings(grid, pools, false);
        grid_cell(grid, "published");
        add_headings(grid, pools, true);
    } else {
        char *names = rates_text(&pools->card, NULL, false);
        grid_cell(grid, "%s %%", names);
        grid_cell(grid, "exact %%");
        free(names);
    }
    grid->columns = grid->count;
}

static void finish_row(struct grid *grid, const struct pools *pools, const struct result *result) {
    if (scorecard_has_score(&result->card)) {
        add_figures(grid, pools, result, false);
        grid_take(grid, isnan(result->published) ? text_copy("")
                                                 : text_format("%.15g", result->published));
        add_figures(grid, pools, result, true);
    } else {
        grid_take(grid, rates_text(&result->card, result, false));
        grid_take(grid, rates_text(&result->card, result, true));
    }
}

static struct grid list_points(const struct analysis *analysis) {
    const struct wording *wording = analysis->pools.wording;
    const struct settings *swept = &analysis->rows[0]->settings;
    struct grid grid = {.left = swept->count + 1};
    for (size_t i = 0; i < swept->count; i++)
        grid_take(&grid, (wording ? wording->key : text_copy)(swept->item[i].key));
    grid_header(&grid, (const char *const[]){"strategy", "games", NULL});
    finish_header(&grid, &analysis->pools);
    for (size_t row = 0; row < analysis->row_count; row++) {
        const struct result *result = analysis->rows[row];
        for (size_t i = 0, factor = 0; i < swept->count; i++) {
            const struct setting *setting = &result->settings.item[i];
            bool has_column = result->games && strcmp(setting->key, "games") == 0;
            const char *label =
                setting_is_seed(setting)
                    ? setting->text
                    : pool_label(&analysis->pools, analysis->row_pools[row], factor++);
            grid_cell(&grid, "%s", has_column ? "" : label);
        }
        grid_take(&grid, result_name(result));
        grid_cell(&grid, "%s", result->games ? text_grouped((double)result->games).text : "");
        finish_row(&grid, &analysis->pools, result);
    }
    return grid;
}

static struct grid cross_points(const struct analysis *analysis) {
    struct result *const *rows = analysis->rows;
    const struct scorecard *card = &analysis->pools.card;
    size_t size = cross_size(analysis);
    bool is_simulated = rows[0]->games > 0;
    struct grid grid = {.left = 2};
    grid_header(&grid, (const char *const[]){card->seat_names[0], "", NULL});
    for (size_t column = 0; column < size; column++)
        grid_cell(&grid, "%s", rows[column]->names[1]);
    grid.columns = grid.count;
    for (size_t row = 0; row < size; row++)
        for (int exact = !is_simulated; exact < 2; exact++) {
            grid_cell(&grid, "%s", exact && is_simulated ? "" : rows[row * size]->names[0]);
            grid_cell(&grid, exact ? "exact" : "played");
            for (size_t column = 0; column < size; column++)
                grid_take(&grid, rates_text(card, rows[row * size + column], exact));
        }
    return grid;
}

struct titled_grid points_grid(const struct analysis *analysis) {
    if (!points_cross(analysis))
        return (struct titled_grid){text_copy("Every point"), list_points(analysis)};
    return (struct titled_grid){
        text_copy(
            "Wins / draws / losses of the row, which moves first, against the column, in percent."),
        cross_points(analysis)};
}
