#include "report/report.h"

#include "analysis/finding.h"
#include "analysis/tables.h"
#include "base/json.h"
#include "base/memory.h"
#include "report/sections.h"
#include "report/stored.h"
#include "report/words.h"

enum { MOST_TABLE_ROWS = 100 };

static const char NO_CHARTS[] = "For the charts, " GNUPLOT_ADVICE " and make this report again.";

static const struct wording WORDING = {words_of_key, words_of_setting};

struct gathered {
    json_t *config;
    struct analysis analysis;
    struct survey survey;
    struct setup setup;
    struct details details;
};

static void gather(void *context, json_t *config, const struct result *result, uint32_t pool) {
    struct gathered *run = context;
    if (!run->config)
        run->config = json_incref(config);
    survey_add(&run->survey, pool, result);
    setup_add(&run->setup, result);
    details_add(&run->details, config, result, pool);
}

/* The table of points stands for the first table, and for any that would be cut short. */
static void section_tables(struct page *page, const struct analysis *analysis,
                           const struct verdicts *verdicts) {
    if (!analysis_is_small(analysis))
        return;
    struct summary summary = tables_summarize(analysis, verdicts);
    page_section(page, "More figures");
    grid_free(&summary.grids->grid);
    for (size_t i = 0; i < summary.count; i++) {
        if (i) {
            page_subheading(page, "%s", summary.grids[i].title);
            page_grid(page, &summary.grids[i].grid);
        }
        free(summary.grids[i].title);
    }
}

static void draw_rankings(struct page *page, const struct survey *survey,
                          const struct verdicts *verdicts, const struct point_table *table) {
    unsigned measures[MAX_MEASURES], rankings = pools_rankings(survey->pools, measures);
    if (survey->pools->card.is_match) {
        section_gains(page, survey, verdicts);
        section_shares(page, survey->pools);
        section_fairness(page, survey);
    } else {
        section_measure(page, survey, measures[0]);
        for (unsigned i = 0; i < rankings; i++)
            section_gap(page, survey, table, measures[i]);
    }
    for (unsigned i = 1; i < rankings; i++)
        section_measure(page, survey, measures[i]);
    section_differences(page, survey);
}

static bool write_page(struct gathered *run, const json_t *history, struct folder *folder,
                       const struct observer *observer, struct error *error) {
    struct page page;
    const struct analysis *analysis = &run->analysis;
    const struct survey *survey = &run->survey;
    struct verdicts verdicts = verdicts_create(&analysis->pools);
    struct point_table table = point_table_create(&analysis->pools);
    struct text_builder finding;
    bool draws = plot_can_render();
    finding_write(&verdicts, text_begin(&finding));
    char *name = json_text(json_object_get(run->config, "name"));
    page_begin(&page, folder, name, text_end(&finding), error);
    free(finding.text);
    free(name);
    survey_finish(&run->survey, json_object_get(json_object_get(run->config, "sweep"), "zip"));
    setup_finish(&run->setup);
    section_points(&page, &table, &run->details);
    if (draws) {
        draw_rankings(&page, survey, &verdicts, &table);
    } else {
        page_note(&page, "%s", NO_CHARTS);
        observer_tell(observer, URGENCY_WARNING, "%s", NO_CHARTS);
    }
    section_setup(&page, survey, &run->setup, analysis->capped);
    section_tables(&page, analysis, &verdicts);
    if (draws) {
        section_tuning(&page, survey);
        section_learning(&page, survey);
        section_distributions(&page, &run->setup);
        section_chips(&page, &run->setup);
    }
    section_history(&page, history);
    free(table.best_of);
    free(verdicts.item);
    return page_end(&page);
}

bool report_write(struct folder *folder, const char *rank_by, const json_t *history,
                  const struct observer *observer, struct error *error) {
    struct gathered run = {.analysis = {MOST_TABLE_ROWS, .pools.wording = &WORDING},
                           .survey.pools = &run.analysis.pools};
    char *path = text_format("%s/results.json", folder->path);
    bool written = folder_check(folder, FILES_REPORT, error) &&
                   stored_analyse(path, rank_by, gather, &run, &run.analysis, error) &&
                   folder_remove(folder, "*.svg", error) &&
                   write_page(&run, history, folder, observer, error);
    if (run.details.lines.file)
        free(text_end(&run.details.lines));
    free(path);
    json_decref(run.config);
    analysis_free(&run.analysis);
    survey_free(&run.survey);
    setup_free(&run.setup);
    return written;
}
