#include "report/html/report.h"

#include "base/json.h"
#include "base/memory.h"
#include "base/version.h"
#include "report/analysis/finding.h"
#include "report/analysis/paragraph.h"
#include "report/analysis/summary.h"
#include "report/html/case_charts.h"
#include "report/html/explorer.h"
#include "report/html/setup.h"
#include "report/html/sweep_charts.h"
#include "report/html/training_charts.h"

enum { MOST_TABLE_ROWS = 100 };

/* All that the sections need from one pass over results.json. */
struct gathered {
    json_t *config;
    struct analysis analysis;
    struct trainings trainings;
    struct case_picker picker;
    struct setup setup;
    struct details details;
};

static void gather(void *context, json_t *config, const struct result *result, uint32_t pool) {
    struct gathered *run = context;
    if (!run->config)
        run->config = json_incref(config);
    trainings_add(&run->trainings, &run->analysis.pools, pool, result);
    case_picker_add(&run->picker, result);
    setup_add(&run->setup, result);
    details_add(&run->details, config, result, pool);
}

/* Names the run, for the charts' metadata. The caller frees the text. */
static char *describe_source(const struct gathered *run, const char *name, const json_t *history) {
    const json_t *last = json_array_get(history, json_array_size(history) - 1);
    const char *version = json_string_value(json_object_get(last, "version"));
    bool sweeps_seed = settings_find(&run->analysis.rows[0]->settings, "seed");
    char *seed = json_text(json_object_get(run->config, "seed"));
    char *source = text_format("run %s, %s %s, chips %s", name, sweeps_seed ? "seeds from" : "seed",
                               seed, version ? version : CHIPS_VERSION);
    free(seed);
    return source;
}

static void tell_of_missing_charts(struct page *page) {
    if (!page->left_out.count)
        return;
    char *titles = NULL;
    for (size_t i = 0; i < page->left_out.count; i++)
        text_append(&titles, "%s“%s”", list_joint(i, page->left_out.count), page->left_out.item[i]);
    page_section(page, "Charts that are left out");
    page_note(
        page,
        "This sweep is too large for static charts of %s. Each would need more than %d panels, "
        "or too many marks to read. Use the chart under “The results”, or the CSV files.",
        titles, MOST_PANELS);
    free(titles);
}

/* In a large run these would be cut short, and the table of points stands for them. */
static void add_further_tables(struct page *page, const struct analysis *analysis,
                               const struct verdicts *verdicts) {
    if (!analysis_is_small(analysis))
        return;
    struct further_tables tables = further_tables(analysis, verdicts);
    page_section(page, "More figures");
    for (size_t i = 0; i < tables.count; i++)
        page_table(page, &tables.item[i]);
}

static bool write_page(struct gathered *run, const json_t *history, struct folder *folder,
                       struct error *error) {
    const struct analysis *analysis = &run->analysis;
    struct verdicts verdicts = verdicts_create(&analysis->pools);
    struct text_builder finding;
    finding_write(&verdicts, text_begin(&finding));
    char *name = json_text(json_object_get(run->config, "name"));
    char *source = describe_source(run, name, history);
    case_picker_finish(&run->picker);

    struct page page;
    page_begin(&page, folder, name, text_end(&finding), source, error);
    explorer_write(&page, &verdicts, &run->details);
    sweep_charts_draw(&page, &verdicts);
    bool sweep_is_drawn = !page.left_out.count;
    training_charts_draw(&page, &analysis->pools, &run->trainings);

    /* A close look at one case says nothing about a sweep that is too large to draw. */
    if (sweep_is_drawn)
        case_charts_draw(&page, &run->picker);
    tell_of_missing_charts(&page);
    add_further_tables(&page, analysis, &verdicts);
    setup_describe(&page, &run->setup, analysis);
    setup_describe_devices(&page, history);
    bool written = page_end(&page);

    free(source);
    free(name);
    free(finding.text);
    verdicts_free(&verdicts);
    return written;
}

bool report_write(struct folder *folder, const char *rank_by, const json_t *history,
                  struct error *error) {
    struct gathered run = {.analysis.most_rows = MOST_TABLE_ROWS};
    char *path = text_format("%s/results.json", folder->path);
    bool written = folder_check(folder, FILES_REPORT, error) &&
                   analysis_read(&run.analysis, path, rank_by, gather, &run, error) &&
                   folder_remove(folder, "*.svg", error) &&
                   write_page(&run, history, folder, error);

    free(path);
    json_decref(run.config);
    analysis_free(&run.analysis);
    trainings_free(&run.trainings);
    case_picker_free(&run.picker);
    setup_free(&run.setup);
    details_free(&run.details);
    return written;
}
