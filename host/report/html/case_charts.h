/* The report's charts that look closely at one case: the distribution of scores, and what happens
 * to each chip. */
#ifndef CHIPS_REPORT_HTML_CASE_CHARTS_H
#define CHIPS_REPORT_HTML_CASE_CHARTS_H

#include "report/html/chart.h"

/* The first results of one combination of swept values. The one past the limit on panels shows that
 * there are more. */
struct combination {
    struct result *results[MOST_PANELS + 1];
    size_t count;
};

/* Picks the case to show. Of the combinations that have the first point's rules and seed, it is the
 * one whose strategies did best, such as a learner's longest training. Starts zeroed. */
struct case_picker {
    struct combination shown, current;
    bool is_best_of_several;
};

/* Call case_picker_finish() after the last result. */
void case_picker_add(struct case_picker *picker, const struct result *result);
void case_picker_finish(struct case_picker *picker);
void case_picker_free(struct case_picker *picker);

/* Adds a section for each chart that applies to the run. */
void case_charts_draw(struct page *page, const struct case_picker *picker);

#endif
