/* The report's charts. Each adds its own section to the page, or nothing where it does not apply.
 */
#ifndef CHIPS_REPORT_CHARTS_H
#define CHIPS_REPORT_CHARTS_H

#include "report/page.h"
#include "results/table.h"

/* chart_points.c: these show the strategies of the first combination of swept values. */
void chart_distributions(struct page *page, const struct table *table);
void chart_chips(struct page *page, const struct table *table);
void chart_tournament(struct page *page, const struct table *table);

enum { MOST_CURVES = 12 };

/* chart_learning.c: this starts zeroed, and sees every result. */
struct learning_chart {
    struct curve {
        char *name;
        struct round_result *rounds;
        size_t count, capacity;
    } curves[MOST_CURVES + 1]; /* One more than is drawn, to know that there are more. */
    size_t count;
};
void learning_chart_add(struct learning_chart *chart, const struct result *result);
void learning_chart_draw(const struct learning_chart *chart, const struct game_kind *kind,
                         struct page *page);
void learning_chart_free(struct learning_chart *chart);

/* chart_sweep.c: this sees every result too, and keeps a few numbers of each. */
struct sweep_chart;
struct sweep_chart *sweep_chart_create(const struct settings *zipped, const struct result *first);
void sweep_chart_add(struct sweep_chart *chart, const struct result *result);
void sweep_chart_draw(const struct sweep_chart *chart, struct page *page);
void sweep_chart_destroy(struct sweep_chart *chart);

#endif
