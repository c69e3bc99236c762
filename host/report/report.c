#include "report/report.h"

#include "analysis/tables.h"
#include "report/sections.h"
#include "report/words.h"
#include "results/files.h"

#include <stdlib.h>

enum { MOST_TABLE_ROWS = 100 };

static const struct wording WORDING = {words_of_key, words_of_setting};

struct gathered {
    char *name;
    struct settings zipped;
    struct analysis analysis;
    struct trainings trainings;
    struct setup setup;
};

static void gather(void *context, const struct results_head *head, const struct result *result) {
    struct gathered *run = context;
    if (!run->name) {
        run->name = text_copy(head->name);
        run->zipped = settings_copy(&head->zipped);
    }
    trainings_add(&run->trainings, &run->analysis.pools, analysis_add(&run->analysis, result),
                  result);
    setup_add(&run->setup, result);
}

static void section_tables(struct page *page, const struct analysis *analysis) {
    struct titled_grid grids[MOST_GRIDS];
    size_t count = tables_make(analysis, grids);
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
    const struct analysis *analysis = &run->analysis;
    struct survey *survey = survey_create(&analysis->pools, &run->trainings, &run->zipped);
    char *finding = tables_finding(analysis);
    page_begin(&page, folder, run->name, finding, error);
    free(finding);
    if (analysis->pools.card.is_match) {
        section_shares(&page, &analysis->pools);
        section_fairness(&page, survey);
    } else {
        section_measure(&page, survey, 0);
    }
    for (unsigned i = 0; i < analysis->pools.card.count; i++)
        if (analysis_also_ranks(analysis, i))
            section_measure(&page, survey, i);
    section_differences(&page, survey);
    section_setup(&page, survey, &run->setup, analysis->capped);
    section_tuning(&page, survey);
    section_learning(&page, survey);
    section_tables(&page, analysis);
    section_distributions(&page, &run->setup);
    section_chips(&page, &run->setup);
    section_history(&page, history);
    survey_destroy(survey);
    return page_end(&page);
}

bool report_write(struct folder *folder, const json_t *history, struct error *error) {
    struct gathered run = {.analysis = {MOST_TABLE_ROWS, .pools.wording = &WORDING}};
    char *path = text_format("%s/results.json", folder->path);
    bool written =
        folder_check(folder, FILES_REPORT, error) && results_read(path, gather, &run, error) &&
        (run.name || FAIL(error, STATUS_USAGE, "%s has no points to report", path)) &&
        folder_remove(folder, "*.svg", error) && write_page(&run, history, folder, error);
    free(path);
    free(run.name);
    settings_free(&run.zipped);
    analysis_free(&run.analysis);
    trainings_free(&run.trainings);
    setup_free(&run.setup);
    return written;
}
