/* A chart is a list of marks, each of which belongs to a cell of the survey. It is drawn as small
 * multiples on shared axes, and its labels show only what differs between the marks. */
#ifndef CHIPS_REPORT_CHART_H
#define CHIPS_REPORT_CHART_H

#include "report/page.h"
#include "report/survey.h"

/* NaN where there is no such value. */
struct interval {
    double value, margin;
};

struct mark {
    const struct survey_cell *cell;
    struct interval exact, played;
    double x;         /* In a chart that has an `x_label`. */
    double reference; /* The value of the dashed line in its panel, or NaN. */
};

struct chart {
    const struct survey *survey;
    size_t scale;            /* Marks of another kind of score are ignored. */
    const char *file_name;   /* It needs a pattern in store/file_kinds.c. */
    const char *measure;     /* What the values are. */
    const char *explanation; /* A sentence for the page, or NULL. */
    const char *x_label;     /* If set, the marks have an x of their own, and make curves. */
    bool x_counts_games;     /* That x stands in for any swept number of games. */
    const char *reference_name;
    bool wants_logarithms;
    bool is_higher_better;
    bool is_in_percent;      /* The values are rates, to be shown times 100. */
    bool is_signed;          /* The values are differences. */
    bool is_against_learner; /* So that they vary from seed to seed, whoever plays. */

    struct mark *marks;
    size_t count, capacity;
};

/* Ignores a mark that has no value. */
void chart_add(struct chart *chart, const struct survey_cell *cell, const struct pooled *values,
               double x, double reference);

/* What a mark is coloured and ranked by: its exact value, if it has one. */
struct interval mark_best(const struct mark *mark);

#endif
