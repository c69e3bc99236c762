#include "report/report.h"

#include "config/value.h"
#include "report/charts.h"
#include "results/record.h"
#include "results/results.h"
#include "results/table.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_ROWS = 100 };

struct survey {
    json_t *config;
    struct table table;
    struct sweep_chart *sweep;
    json_t *curves;
};

static void survey_record(void *context, json_t *head, json_t *record) {
    struct survey *survey = context;
    if (!survey->sweep) {
        survey->config = json_incref(json_object_get(head, "config"));
        survey->sweep = sweep_chart_create(survey->config, record);
    }
    table_add(&survey->table, record);
    sweep_chart_add(survey->sweep, record);
    learning_chart_add(survey->curves, record);
}

static void write_results(struct page *page, const struct survey *survey) {
    const struct table *table = &survey->table;
    const json_t *first = json_array_get(table->records, 0);
    char *rules = value_text(json_object_get(first, "rules"));
    char *seed = value_text(json_object_get(first, "seed"));
    char *game = value_text(json_object_get(survey->config, "game"));
    bool has_rules = json_object_size(json_object_get(first, "rules"));
    page_text(page, "p", "%s points of %s. %s seed %s%s%s.",
              text_grouped((double)table->points).text, game,
              json_object_size(json_object_get(first, "swept")) ? "The first has" : "All have",
              seed, has_rules ? " and the rules " : "", has_rules ? rules : "");
    free(game);
    free(seed);
    free(rules);

    page_text(page, "h2", "Results");
    if (table_is_tournament(table)) {
        struct grid cross = table_cross(table);
        page_text(page, "p", "%s", CROSS_TABLE_KEY);
        grid_print_html(&cross, page->file);
        chart_tournament(page, table->records);
        return;
    }
    if (!table_is_whole(table))
        page_text(page, "p",
                  "The extremes of each strategy. summary.csv has a row for every point.");
    struct grid grid = table_is_whole(table) ? table_rows(table) : table_extremes(table);
    grid_print_html(&grid, page->file);
}

static void add_device_row(struct grid *grid, const json_t *run, const json_t *device) {
    static const char *const RUN_FIELDS[] = {"started", "commit", "shard", NULL};
    static const char *const DEVICE_FIELDS[] = {"rank", "name", "driver", NULL};
    for (const char *const *field = RUN_FIELDS; *field; field++)
        grid_take(grid, value_text(json_object_get(run, *field)));
    for (const char *const *field = DEVICE_FIELDS; *field; field++)
        grid_take(grid, value_text(json_object_get(device, *field)));
    grid_cell(grid, "%s", json_object_get(device, "dropped") ? "dropped" : "");
    grid_cell(grid, "%s", text_grouped(record_number(device, "games")).text);
    grid_number(grid, 1, record_number(run, "seconds"), "");
}

static void write_history(struct page *page, const json_t *history) {
    struct grid grid = {.left = 7};
    grid_header(&grid, (const char *const[]){"started", "commit", "shard", "rank", "device",
                                             "driver", "", "games", "seconds", NULL});
    size_t rows = 0;
    for (size_t i = 0; i < json_array_size(history); i++) {
        const json_t *run = json_array_get(history, i), *devices = json_object_get(run, "devices");
        for (size_t device = 0; device < json_array_size(devices); device++)
            if (rows++ < MOST_ROWS)
                add_device_row(&grid, run, json_array_get(devices, device));
    }
    page_text(page, "h2", "What ran where");
    if (!rows || rows > MOST_ROWS)
        page_text(page, "p",
                  rows ? "The first devices. run.json has them all."
                       : "This folder has no record of games that were played.");
    grid_print_html(&grid, page->file);
}

bool report_write(struct folder *folder, const json_t *history, struct error *error) {
    struct survey survey = {.table = table_create(MOST_ROWS), .curves = json_object()};
    char *path = text_format("%s/results.json", folder->path);
    bool written =
        results_read(path, survey_record, &survey, error) &&
        (survey.sweep || FAIL(error, STATUS_USAGE, "%s has no points to report", path)) &&
        folder_remove(folder, "*.svg", error);
    if (written) {
        struct page page;
        char *name = value_text(json_object_get(survey.config, "name"));
        page_begin(&page, folder, name, error);
        free(name);
        write_results(&page, &survey);
        sweep_chart_draw(survey.sweep, &page);
        learning_chart_draw(survey.curves, record_is_duel(json_array_get(survey.table.records, 0)),
                            &page);
        chart_distributions(&page, survey.table.records);
        chart_chips(&page, survey.table.records);
        write_history(&page, history);
        written = page_end(&page);
    }
    free(path);
    sweep_chart_destroy(survey.sweep);
    json_decref(survey.curves);
    json_decref(survey.config);
    table_free(&survey.table);
    return written;
}
