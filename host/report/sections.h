/* The sections of the report. Each function adds its section to the page, or nothing if it does not
 * apply to the run. */
#ifndef CHIPS_REPORT_SECTIONS_H
#define CHIPS_REPORT_SECTIONS_H

#include "analysis/point_table.h"
#include "analysis/verdicts.h"
#include "report/page.h"
#include "report/setup.h"
#include "report/survey.h"

/* What the page shows of a row that is chosen: a line of JSON for each pool's first point. Starts
 * zeroed. */
struct details {
    struct text_builder lines;
    uint32_t count;
};
void details_add(struct details *details, const json_t *config, const struct result *result,
                 uint32_t pool);

/* The table of points. It ends `details->lines`. */
void section_points(struct page *page, const struct point_table *table, struct details *details);

/* Charts one measure of the scorecard. */
void section_measure(struct page *page, const struct survey *survey, unsigned index);
void section_differences(struct page *page, const struct survey *survey);
void section_setup(struct page *page, const struct survey *survey, const struct setup *setup,
                   size_t capped);
void section_tuning(struct page *page, const struct survey *survey);
void section_learning(struct page *page, const struct survey *survey);

/* These two are only for a run of matches. */
void section_shares(struct page *page, const struct pools *pools);
void section_fairness(struct page *page, const struct survey *survey);

/* These two show only the first combination of swept values. */
void section_distributions(struct page *page, const struct setup *setup);
void section_chips(struct page *page, const struct setup *setup);

/* Notes on the page which combination that is. Returns how many of its results to show, up to
 * `most`. */
size_t note_shown_combination(struct page *page, const struct setup *setup, size_t most);

/* `history` lists the run.json entries that played games. */
void section_history(struct page *page, const json_t *history);

/* Charts each strategy's distance from the best of its case, where there are several. */
void section_gap(struct page *page, const struct survey *survey, const struct point_table *table,
                 unsigned measure_index);

/* For a sweep of matches between different strategies. */
void section_gains(struct page *page, const struct survey *survey, const struct verdicts *verdicts);

#endif
