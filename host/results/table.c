#include "results/table.h"

#include "base/memory.h"
#include "base/text.h"

#include <math.h>
#include <string.h>

enum { MOST_CROSS_STRATEGIES = 6 };

const char CROSS_TABLE_KEY[] =
    "Wins / draws / losses of the row, which moves first, against the column, in percent.";

struct table table_create(size_t most_rows) {
    return (struct table){
        .most_rows = most_rows, .rows = NEW_ARRAY(struct result *, most_rows), .largest_z = NAN};
}

void table_free(struct table *table) {
    for (size_t i = 0; i < table->row_count; i++)
        result_destroy(table->rows[i]);
    for (size_t i = 0; i < table->extreme_count; i++) {
        free(table->extremes[i].name);
        result_destroy(table->extremes[i].ends[0]);
        result_destroy(table->extremes[i].ends[1]);
    }
    free(table->rows);
    *table = (struct table){0};
}

void table_add(struct table *table, const struct result *result) {
    if (table->points++ < table->most_rows)
        table->rows[table->row_count++] = result_share(result);
    table->largest_z = fmax(table->largest_z, fabs(result->figures[FIGURE_Z]));

    char *name = result_name(result);
    size_t at = 0;
    while (at < table->extreme_count && strcmp(table->extremes[at].name, name) != 0)
        at++;
    if (at == table->extreme_count && at < MOST_EXTREMES)
        table->extremes[table->extreme_count++] =
            (struct extremes){text_copy(name), 0, {result_share(result), result_share(result)}};
    free(name);
    if (at == MOST_EXTREMES)
        return;
    struct result **ends = table->extremes[at].ends;
    table->extremes[at].points++;
    bool is_highest = result_headline(result) > result_headline(ends[1]);
    if (is_highest || result_headline(result) < result_headline(ends[0])) {
        result_destroy(ends[is_highest]);
        ends[is_highest] = result_share(result);
    }
}

bool table_is_whole(const struct table *table) {
    return table->points <= table->most_rows;
}

static size_t tournament_size(const struct table *table) {
    return (size_t)lround(sqrt((double)table->points));
}

bool table_is_tournament(const struct table *table) {
    size_t size = tournament_size(table);
    return table->row_count && table_is_whole(table) && table->rows[0]->kind->seats == 2 &&
           size * size == table->points && size <= MOST_CROSS_STRATEGIES &&
           !table->rows[0]->settings.count;
}

/* The rates from `first` on, in the order of their outcomes. With no result, their names. */
static char *rates_text(const struct game_kind *kind, const struct result *result, unsigned first) {
    char *text = text_copy("");
    for (unsigned outcome = 0; outcome < kind->rate_count; outcome++)
        for (unsigned i = 0; i < kind->rate_count; i++)
            if (kind->rates[i].outcome == outcome && !result)
                text_append(&text, "%s%s", *text ? "/" : "", kind->verdicts[0][outcome]);
            else if (kind->rates[i].outcome == outcome && !isnan(result->figures[first + i]))
                text_append(&text, "%s%s", *text ? "/" : "",
                            text_figure(2, 100 * result->figures[first + i]).text);
    return text;
}

static void add_figure_names(struct grid *grid, const struct result *first) {
    const struct game_kind *kind = first->kind;
    if (kind->endings) {
        char *names = rates_text(kind, NULL, 0);
        grid_cell(grid, "%s %%", names);
        free(names);
        grid_header(grid, (const char *const[]){"exact %", NULL});
        return;
    }
    grid_header(grid, (const char *const[]){"mean", "95% interval", "exact mean", NULL});
    for (unsigned i = 0; i < kind->rate_count; i++) {
        struct column column =
            result_column(kind, (first->games ? FIGURE_RATE : FIGURE_EXACT_RATE) + i);
        for (char *gap; (gap = strchr(column.name, '_'));)
            *gap = ' ';
        grid_cell(grid, "%s", column.name);
    }
    grid_header(grid, (const char *const[]){"published", NULL});
}

static void add_figures(struct grid *grid, const struct result *result) {
    if (result->kind->endings) {
        grid_take(grid, rates_text(result->kind, result, FIGURE_RATE));
        grid_take(grid, rates_text(result->kind, result, FIGURE_EXACT_RATE));
        return;
    }
    double mean = result->figures[FIGURE_MEAN], margin = result_margin(result);
    int decimals = result_headline(result) < 1e5 ? 4 : 0;
    grid_figure(grid, decimals, mean, "");
    grid_take(grid, isnan(mean + margin)
                        ? text_copy("")
                        : text_format("%s to %s", text_figure(decimals, mean - margin).text,
                                      text_figure(decimals, mean + margin).text));
    grid_figure(grid, decimals + 2, result->figures[FIGURE_EXACT_MEAN], "");
    for (unsigned i = 0; i < result->kind->rate_count; i++)
        grid_figure(grid, 4, 100 * result_figure(result, FIGURE_RATE + i), "%");
    grid_take(grid,
              isnan(result->published) ? text_copy("") : text_format("%.15g", result->published));
}

struct grid table_rows(const struct table *table) {
    const struct settings *swept = &table->rows[0]->settings;
    struct grid grid = {.left = swept->count + 1};
    for (size_t i = 0; i < swept->count; i++)
        grid_cell(&grid, "%s", swept->item[i].key);
    grid_header(&grid, (const char *const[]){"strategy", "games", NULL});
    add_figure_names(&grid, table->rows[0]);
    for (size_t row = 0; row < table->row_count; row++) {
        const struct result *result = table->rows[row];
        for (size_t i = 0; i < swept->count; i++) {
            bool has_column = result->games && strcmp(swept->item[i].key, "games") == 0;
            grid_cell(&grid, "%s", has_column ? "" : result->settings.item[i].text);
        }
        grid_take(&grid, result_name(result));
        grid_cell(&grid, "%s", result->games ? text_grouped((double)result->games).text : "");
        add_figures(&grid, result);
    }
    return grid;
}

struct grid table_extremes(const struct table *table) {
    static const char *const ENDS[] = {"lowest", "highest"};
    const struct game_kind *kind = table->extremes->ends[0]->kind;
    char *figure = kind->endings ? text_format("%s rate", kind->verdicts[0][kind->rates->outcome])
                                 : text_copy("mean");
    struct grid grid = {.left = 4};
    grid_header(&grid, (const char *const[]){"strategy", "points", "", "where", figure, NULL});
    free(figure);
    for (size_t i = 0; i < table->extreme_count; i++) {
        const struct extremes *entry = &table->extremes[i];
        for (size_t end = 0; end < (entry->points > 1 ? LENGTH(ENDS) : 1); end++) {
            grid_cell(&grid, "%s", end ? "" : entry->name);
            grid_cell(&grid, "%s", end ? "" : text_grouped((double)entry->points).text);
            grid_cell(&grid, "%s", entry->points > 1 ? ENDS[end] : "");
            grid_take(&grid, settings_text(&entry->ends[end]->settings));
            grid_figure(&grid, 4, result_headline(entry->ends[end]), "");
        }
    }
    return grid;
}

struct grid table_cross(const struct table *table) {
    size_t size = tournament_size(table);
    const struct game_kind *kind = table->rows[0]->kind;
    bool is_simulated = table->rows[0]->games > 0;
    struct grid grid = {.left = 2};
    grid_header(&grid, (const char *const[]){kind->seat_names[0], "", NULL});
    for (size_t column = 0; column < size; column++)
        grid_cell(&grid, "%s", table->rows[column]->names[1]);
    grid.columns = grid.count;
    for (size_t row = 0; row < size; row++)
        for (int exact = !is_simulated; exact < 2; exact++) {
            grid_cell(&grid, "%s", exact && is_simulated ? "" : table->rows[row * size]->names[0]);
            grid_cell(&grid, exact ? "exact" : "played");
            for (size_t column = 0; column < size; column++)
                grid_take(&grid, rates_text(kind, table->rows[row * size + column],
                                            exact ? FIGURE_EXACT_RATE : FIGURE_RATE));
        }
    return grid;
}

char *table_finding(const struct table *table) {
    return text_format("The run has %s points.", text_grouped((double)table->points).text);
}

size_t table_grids(const struct table *table, struct titled_grid *grids) {
    if (!table->points)
        return 0;
    if (table_is_tournament(table))
        *grids = (struct titled_grid){text_copy(CROSS_TABLE_KEY), table_cross(table)};
    else if (table_is_whole(table))
        *grids = (struct titled_grid){text_copy("Every point"), table_rows(table)};
    else
        *grids =
            (struct titled_grid){text_copy("The extremes of each strategy"), table_extremes(table)};
    return 1;
}

void table_print(const struct table *table, FILE *file) {
    if (!table->points)
        return;
    struct grid grid = table_is_tournament(table) ? table_cross(table)
                       : table_is_whole(table)    ? table_rows(table)
                                                  : table_extremes(table);
    grid_print(&grid, file);
    if (table_is_tournament(table))
        fprintf(file, "%s\n", CROSS_TABLE_KEY);
    if (table_is_whole(table))
        return;
    fprintf(file, "%s points in all; summary.csv has a row for each.",
            text_grouped((double)table->points).text);
    if (!isnan(table->largest_z))
        fprintf(file, " The largest |z| against the exact mean is %.2f.", table->largest_z);
    fputc('\n', file);
}
