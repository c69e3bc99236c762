/* The report's charts. Each adds its own section to the page, or nothing where it does not apply.
 * `records` are the first records of the run. */
#ifndef CHIPS_OUTPUT_CHARTS_H
#define CHIPS_OUTPUT_CHARTS_H

#include "report/page.h"

/* chart_points.c: these show the strategies of the first combination of swept values. */
void chart_distributions(struct page *page, const json_t *records);
void chart_chips(struct page *page, const json_t *records);
void chart_tournament(struct page *page, const json_t *records);

/* chart_learning.c: `curves` starts as an empty object, and sees every record. */
void learning_chart_add(json_t *curves, const json_t *record);
void learning_chart_draw(json_t *curves, bool is_duel, struct page *page);

/* chart_sweep.c: this sees every record too, and keeps a few numbers of each. */
struct sweep_chart;
struct sweep_chart *sweep_chart_create(const json_t *config, const json_t *first_record);
void sweep_chart_add(struct sweep_chart *chart, const json_t *record);
void sweep_chart_draw(const struct sweep_chart *chart, struct page *page);
void sweep_chart_destroy(struct sweep_chart *chart);

#endif
