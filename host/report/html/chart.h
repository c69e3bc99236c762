/* A chart shows one figure for many pools. The caller supplies the readings. This module picks the
 * form that suits the sweep (rows, lines, bars or a heat map), and makes a panel for each
 * combination of the keys that the form has no room for. */
#ifndef CHIPS_REPORT_HTML_CHART_H
#define CHIPS_REPORT_HTML_CHART_H

#include "report/analysis/estimate.h"
#include "report/html/page.h"

/* A chart that would need more panels is left out, and the page's own chart takes its place. */
enum { MOST_PANELS = 12 };

/* One value of one pool, in the chart's unit. A figure is NaN where there is none. */
struct reading {
    uint32_t pool;
    struct estimate exact, played;
    double published;
    double x;         /* Used only in a chart that has an `x_label`. */
    double reference; /* The value of the dashed line in its panel. */
};

/* Starts zeroed, apart from the settings. */
struct chart {
    const struct pools *pools;
    const char *file_name; /* The SVG file's stem; it needs a pattern in study/store/file_list.c. */
    const char *title;
    const char *value_label; /* Says what the values are, with their unit. */
    const char *explanation; /* A sentence for the page, or NULL. */
    const char *reference_name;

    const char *x_label; /* If set, each pool has several readings, which differ in x. */
    bool has_bars;       /* That x counts things that have no order, such as seats. */

    bool is_higher_better;
    bool is_signed;      /* The values are differences. */
    bool mixes_scales;   /* The values can be compared across kinds of score. */
    bool is_never_exact; /* The values are neither the solver's nor the means of the games. */
    bool starts_at_zero;
    bool wants_logarithms;

    struct reading *readings;
    size_t count, capacity;
};

/* These make a reading of a pooled figure, or of one estimate, times `unit`. */
struct reading reading_of_figure(uint32_t pool, struct pooled figure, struct sample sample,
                                 double unit);
struct reading reading_of_estimate(uint32_t pool, struct estimate estimate, double unit);

/* Ignores a reading that has no value. */
void chart_add(struct chart *chart, struct reading reading);

/* Draws the chart on the page, once for each kind of score, and frees the readings. Returns false
 * if it has none, or is too large to read. */
bool chart_draw(struct chart *chart, struct page *page);

#endif
