/* The report's charts that have a value for every pool: the measures, the gaps between strategies,
 * and the shares and fairness of a match. */
#ifndef CHIPS_REPORT_HTML_SWEEP_CHARTS_H
#define CHIPS_REPORT_HTML_SWEEP_CHARTS_H

#include "report/analysis/ranking.h"
#include "report/html/page.h"

/* Adds a section for each chart that applies to the run. */
void sweep_charts_draw(struct page *page, const struct verdicts *verdicts);

#endif
