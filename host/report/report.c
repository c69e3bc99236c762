#include "report/report.h"

#include "report/sections.h"
#include "report/words.h"
#include "results/files.h"
#include "results/table.h"

#include <stdlib.h>

enum { MOST_TABLE_ROWS = 100 };

struct gathered {
    char *name;
    struct table table;
    struct survey *survey;
};

/* So that the finding and the tables, too, show lists and mappings in words. The result has just
 * been read, and nothing shares it yet. */
static void reword(const struct settings *swept) {
    for (struct setting *at = swept->item; at < swept->item + swept->count; at++)
        if (*at->spelled == '{' || *at->spelled == '[') {
            free(at->text);
            at->text = words_of_setting(at);
        }
}

static void gather(void *context, const struct results_head *head, const struct result *result) {
    struct gathered *run = context;
    if (!run->survey) {
        run->name = text_copy(head->name);
        run->survey = survey_create(&head->zipped, result);
    }
    reword(&result->settings);
    survey_add(run->survey, result, table_add(&run->table, result));
}

static void section_tables(struct page *page, const struct table *table) {
    struct titled_grid grids[MOST_GRIDS];
    size_t count = table_grids(table, grids);
    page_section(page, "The figures");
    for (size_t i = 0; i < count; i++) {
        page_subheading(page, "%s", grids[i].title);
        page_grid(page, &grids[i].grid);
        free(grids[i].title);
    }
}

static bool write_page(const struct gathered *run, const json_t *history, struct folder *folder,
                       struct error *error) {
    struct page page;
    char *finding = table_finding(&run->table);
    page_begin(&page, folder, run->name, finding, error);
    free(finding);
    if (run->survey->kind->is_match) {
        section_shares(&page, &run->table.pools);
        section_fairness(&page, run->survey, &run->table.pools);
    } else {
        section_strategies(&page, run->survey);
    }
    section_payouts(&page, run->survey);
    section_differences(&page, run->survey);
    section_setup(&page, run->survey);
    section_tuning(&page, run->survey);
    section_learning(&page, run->survey);
    section_tables(&page, &run->table);
    section_distributions(&page, run->survey);
    section_chips(&page, run->survey);
    section_history(&page, history);
    return page_end(&page);
}

bool report_write(struct folder *folder, const json_t *history, struct error *error) {
    struct gathered run = {.table = table_create(MOST_TABLE_ROWS)};
    char *path = text_format("%s/results.json", folder->path);
    bool written =
        folder_check(folder, FILES_REPORT, error) && results_read(path, gather, &run, error) &&
        (run.survey || FAIL(error, STATUS_USAGE, "%s has no points to report", path)) &&
        folder_remove(folder, "*.svg", error) && write_page(&run, history, folder, error);
    free(path);
    survey_destroy(run.survey);
    free(run.name);
    table_free(&run.table);
    return written;
}
