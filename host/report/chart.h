/* The data of a chart: a list of marks, or data points, each of which belongs to a cell of the
 * survey (survey.h). A chart is drawn as small multiples on shared axes, and its labels show only
 * what differs between the marks. */
#ifndef CHIPS_REPORT_CHART_H
#define CHIPS_REPORT_CHART_H

#include "analysis/estimate.h"
#include "report/page.h"
#include "report/survey.h"

/* A value is NaN where there is none. */
struct mark {
    const struct survey_cell *cell;
    struct estimate exact, played;
    double x;         /* Used only in a chart that has an `x_label`. */
    double reference; /* The value of the dashed line in its panel, or NaN. */
};

struct chart {
    const struct survey *survey;
    size_t scale;            /* The kind of score to show; marks of another kind are ignored. */
    const char *file_name;   /* The SVG file's stem; it needs a pattern in store/file_kinds.c. */
    const char *measure;     /* The label that says what the values are. */
    const char *explanation; /* A sentence for the page, or NULL. */
    const char *x_label;     /* If set, the marks have an x of their own, and make curves. */
    bool x_counts_games;     /* That x counts games, and replaces any swept number of games. */
    const char *reference_name;
    bool wants_logarithms;
    bool is_higher_better;
    bool has_own_axes; /* Each value of a swept key gets a panel, with a y axis of its own. */
    bool is_signed;    /* The values are differences. */

    struct mark *marks;
    size_t count, capacity;
};

/* Ignores a mark that has no value, or that has another kind of score than the chart. */
void chart_add(struct chart *chart, struct mark mark);

/* A mark for a pooled figure, times `unit`. */
struct mark mark_of_figure(const struct survey_cell *cell, struct pooled figure,
                           struct sample sample, double unit);

/* A mark on a curve, for a value that has no error but its spread over the seeds. */
/* `least` is the lowest value that is possible, at which the interval stops. */
struct mark mark_on_curve(const struct survey_cell *cell, double x, struct moments value,
                          double least);

/* A mark for one estimate, whether that is exact or not. */
struct mark mark_of_estimate(const struct survey_cell *cell, struct estimate estimate);

/* Returns the value that a mark is coloured and ranked by: the exact one if it is known, and
 * otherwise the simulated one. */
struct estimate mark_best(const struct mark *mark);

#endif
