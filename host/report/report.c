#include "report/report.h"

#include "base/json.h"
#include "report/charts.h"
#include "results/files.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_ROWS = 100 };

struct survey {
    char *name;
    struct table table;
    struct sweep_chart *sweep;
    struct learning_chart learning;
};

static void survey_result(void *context, const struct results_head *head,
                          const struct result *result) {
    struct survey *survey = context;
    if (!survey->sweep) {
        survey->name = text_copy(head->name);
        survey->sweep = sweep_chart_create(&head->zipped, result);
    }
    table_add(&survey->table, result);
    sweep_chart_add(survey->sweep, result);
    learning_chart_add(&survey->learning, result);
}

static char *respell(const char *spelled) {
    json_t *value = json_loads(spelled, JSON_DECODE_ANY, NULL);
    char *text = json_text(value);
    json_decref(value);
    return text;
}

static void write_results(struct page *page, const struct table *table) {
    const struct result *first = table->rows[0];
    char *rules = respell(first->rules), *seed = respell(first->seed);
    bool has_rules = first->kind->has_chips;
    page_text(page, "p", "%s points of %s. %s seed %s%s%s.",
              text_grouped((double)table->points).text, first->kind->name,
              first->settings.count ? "The first has" : "All have", seed,
              has_rules ? " and the rules " : "", has_rules ? rules : "");
    free(seed);
    free(rules);

    page_text(page, "h2", "Results");
    if (table_is_tournament(table)) {
        struct grid cross = table_cross(table);
        page_text(page, "p", "%s", CROSS_TABLE_KEY);
        grid_print_html(&cross, page->file);
        chart_tournament(page, table);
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
        grid_take(grid, json_text(json_object_get(run, *field)));
    for (const char *const *field = DEVICE_FIELDS; *field; field++)
        grid_take(grid, json_text(json_object_get(device, *field)));
    grid_cell(grid, "%s", json_object_get(device, "dropped") ? "dropped" : "");
    grid_cell(grid, "%s", text_grouped(json_field_number(device, "games")).text);
    grid_number(grid, 1, json_field_number(run, "seconds"), "");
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
    struct survey survey = {.table = table_create(MOST_ROWS)};
    char *path = text_format("%s/results.json", folder->path);
    bool written =
        folder_check(folder, FILES_REPORT, error) &&
        results_read(path, survey_result, &survey, error) &&
        (survey.sweep || FAIL(error, STATUS_USAGE, "%s has no points to report", path)) &&
        folder_remove(folder, "*.svg", error);
    if (written) {
        struct page page;
        page_begin(&page, folder, survey.name, error);
        write_results(&page, &survey.table);
        sweep_chart_draw(survey.sweep, &page);
        learning_chart_draw(&survey.learning, survey.table.rows[0]->kind, &page);
        chart_distributions(&page, &survey.table);
        chart_chips(&page, &survey.table);
        write_history(&page, history);
        written = page_end(&page);
    }
    free(path);
    sweep_chart_destroy(survey.sweep);
    learning_chart_free(&survey.learning);
    free(survey.name);
    table_free(&survey.table);
    return written;
}
