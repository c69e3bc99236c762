#include "results/table.h"

#include "base/memory.h"
#include "base/text.h"
#include "results/record.h"

#include <math.h>
#include <string.h>

enum { MOST_SUMMARY_ROWS = 30, MOST_CROSS_STRATEGIES = 6 };

const char CROSS_TABLE_KEY[] =
    "Wins / draws / losses of the row, which moves first, against the column, in percent.";

struct table table_create(size_t most_rows) {
    return (struct table){most_rows, 0, json_array(), json_object(), NAN};
}

void table_free(struct table *table) {
    json_decref(table->records);
    json_decref(table->extremes);
    *table = (struct table){0};
}

static double headline(const json_t *record) {
    return record_figure(record, record_headline_field(record));
}

void table_add(struct table *table, json_t *record) {
    if (table->points++ < table->most_rows)
        json_array_append(table->records, record);
    table->largest_z = fmax(table->largest_z, fabs(record_number(record, "z")));

    char *name = record_name(record);
    json_t *entry = json_object_get(table->extremes, name);
    if (!entry && json_object_size(table->extremes) < MOST_SUMMARY_ROWS)
        json_object_set_new(
            table->extremes, name,
            entry = json_pack("{si sO sO}", "points", 0, "lowest", record, "highest", record));
    free(name);
    if (!entry)
        return;
    json_t *points = json_object_get(entry, "points");
    json_integer_set(points, json_integer_value(points) + 1);
    if (headline(record) < headline(json_object_get(entry, "lowest")))
        json_object_set(entry, "lowest", record);
    if (headline(record) > headline(json_object_get(entry, "highest")))
        json_object_set(entry, "highest", record);
}

bool table_is_whole(const struct table *table) {
    return table->points <= table->most_rows;
}

static size_t tournament_size(const struct table *table) {
    return (size_t)lround(sqrt((double)table->points));
}

bool table_is_tournament(const struct table *table) {
    const json_t *first = json_array_get(table->records, 0);
    size_t size = tournament_size(table);
    return table_is_whole(table) && record_is_duel(first) && size * size == table->points &&
           size <= MOST_CROSS_STRATEGIES && !json_object_size(json_object_get(first, "swept"));
}

static char *rates_text(const json_t *record, bool exact) {
    double wins = record_number(record, exact ? "exact_first_win_rate" : "first_win_rate");
    double draws = record_number(record, exact ? "exact_draw_rate" : "draw_rate");
    double losses = record_number(record, exact ? "exact_second_win_rate" : "second_win_rate");
    return isnan(wins) ? text_copy("")
                       : text_format("%.2f/%.2f/%.2f", 100 * wins, 100 * draws, 100 * losses);
}

static void add_figures(struct grid *grid, const json_t *record) {
    double games = record_number(record, "games"), mean = record_number(record, "mean");
    double margin = record_margin(record), published = record_number(record, "published");
    int decimals = headline(record) < 1e5 ? 4 : 0;
    grid_cell(grid, "%s", isnan(games) ? "" : text_grouped(games).text);
    grid_number(grid, decimals, mean, "");
    grid_take(grid, isnan(mean + margin) ? text_copy("")
                                         : text_format("%.*f to %.*f", decimals, mean - margin,
                                                       decimals, mean + margin));
    grid_number(grid, decimals + 2, record_number(record, "exact_mean"), "");
    grid_number(grid, 4, 100 * record_figure(record, "clear_rate"), "%");
    grid_take(grid, isnan(published) ? text_copy("") : text_format("%.15g", published));
    grid_take(grid, rates_text(record, false));
    grid_take(grid, rates_text(record, true));
}

struct grid table_rows(const struct table *table) {
    struct grid grid = {0};
    const char *key;
    json_t *value, *record, *swept = json_object_get(json_array_get(table->records, 0), "swept");
    json_object_foreach(swept, key, value) {
        grid_cell(&grid, "%s", key);
    }
    bool is_simulated = !isnan(record_number(json_array_get(table->records, 0), "games"));
    grid.left = grid.count + 1;
    grid_header(&grid,
                (const char *const[]){"strategy", "games", "mean", "95% interval", "exact mean",
                                      is_simulated ? "clear rate" : "exact clear rate", "published",
                                      "win/draw/loss %", "exact %", NULL});
    size_t i;
    json_array_foreach(table->records, i, record) {
        json_object_foreach(swept, key, value) {
            const json_t *own = json_object_get(json_object_get(record, "swept"), key);
            bool is_shown =
                strcmp(key, "games") == 0 && json_equal(own, json_object_get(record, key));
            grid_take(&grid, value_text(is_shown ? NULL : own));
        }
        grid_take(&grid, record_name(record));
        add_figures(&grid, record);
    }
    return grid;
}

struct grid table_extremes(const struct table *table) {
    static const char *const ENDS[] = {"lowest", "highest"};
    bool is_duel = record_is_duel(json_array_get(table->records, 0));
    struct grid grid = {.left = 4};
    grid_header(&grid, (const char *const[]){"strategy", "points", "", "where",
                                             is_duel ? "win rate" : "mean", NULL});
    const char *name;
    json_t *entry;
    json_object_foreach(table->extremes, name, entry) {
        double points = record_number(entry, "points");
        for (size_t end = 0; end < (points > 1 ? LENGTH(ENDS) : 1); end++) {
            const json_t *record = json_object_get(entry, ENDS[end]);
            grid_cell(&grid, "%s", end ? "" : name);
            grid_cell(&grid, "%s", end ? "" : text_grouped(points).text);
            grid_cell(&grid, "%s", points > 1 ? ENDS[end] : "");
            grid_take(&grid, record_values_text(json_object_get(record, "swept")));
            grid_number(&grid, 4, headline(record), "");
        }
    }
    return grid;
}

struct grid table_cross(const struct table *table) {
    size_t size = tournament_size(table);
    bool is_simulated = !isnan(record_number(json_array_get(table->records, 0), "games"));
    struct grid grid = {.left = 2};
    grid_header(&grid, (const char *const[]){"first", "", NULL});
    for (size_t column = 0; column < size; column++)
        grid_take(&grid,
                  value_text(json_object_get(json_array_get(table->records, column), "second")));
    grid.columns = grid.count;
    for (size_t row = 0; row < size; row++)
        for (int exact = !is_simulated; exact < 2; exact++) {
            const json_t *name =
                json_object_get(json_array_get(table->records, row * size), "first");
            grid_take(&grid, value_text(exact && is_simulated ? NULL : name));
            grid_cell(&grid, exact ? "exact" : "played");
            for (size_t column = 0; column < size; column++)
                grid_take(&grid,
                          rates_text(json_array_get(table->records, row * size + column), exact));
        }
    return grid;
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
