#include "report/chart.h"

#include "analysis/rank.h"
#include "base/memory.h"

#include <math.h>

static struct interval interval_of(const struct chart *chart, struct estimate estimate) {
    double unit = chart->is_in_percent ? 100 : 1;
    return (struct interval){unit * estimate.value,
                             isfinite(estimate.margin) ? unit * estimate.margin : 0};
}

struct interval mark_best(const struct mark *mark) {
    return isnan(mark->exact.value) ? mark->played : mark->exact;
}

void chart_add(struct chart *chart, const struct survey_cell *cell, const struct pooled *values,
               double x, double reference) {
    /* Exact values have no error but their spread over the seeds. */
    struct pooled exact = {.played = values->exact};
    bool learns = cell->training.round_count || chart->is_against_learner;
    struct mark mark = {cell, interval_of(chart, estimate_played(&exact, cell->seeds, true)),
                        interval_of(chart, estimate_played(values, cell->seeds, learns)), x,
                        reference};
    if (cell->scale != chart->scale || isnan(mark_best(&mark).value))
        return;
    RESERVE(chart->marks, chart->capacity, chart->count + 1);
    chart->marks[chart->count++] = mark;
}
