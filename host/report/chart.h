/* The data of a chart: a list of marks, or data points, each of which belongs to a cell of the
 * survey (survey.h). A chart is drawn as small multiples on shared axes, and its labels show only
 * what differs between the marks. */
#ifndef CHIPS_REPORT_CHART_H
#define CHIPS_REPORT_CHART_H

#include "report/page.h"
#include "report/survey.h"

/* A value and the half-width of its 95% confidence interval. `value` is NaN if there is none. */
struct interval {
    double value, margin;
};

struct mark {
    const struct survey_cell *cell;
    struct interval exact, played;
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
    bool is_in_percent;      /* The values are rates, to be shown times 100. */
    bool is_signed;          /* The values are differences. */
    bool is_against_learner; /* The values are differences from a learner, so they vary by seed. */

    struct mark *marks;
    size_t count, capacity;
};

/* Ignores a mark that has no value. */
void chart_add(struct chart *chart, const struct survey_cell *cell, const struct pooled *values,
               double x, double reference);

/* Returns the value that a mark is coloured and ranked by: the exact one if it is known, and
 * otherwise the simulated one. */
struct interval mark_best(const struct mark *mark);

#endif
