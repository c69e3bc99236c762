#include "report/chart.h"

#include "base/memory.h"

#include <math.h>

static const struct estimate NONE = {.value = NAN};

struct estimate mark_best(const struct mark *mark) {
    return isnan(mark->exact.value) ? mark->played : mark->exact;
}

struct mark mark_of_figure(const struct survey_cell *cell, struct pooled figure,
                           struct sample sample, double unit) {
    return (struct mark){
        cell, estimate_times(estimate_exact(figure.exact, sample.seeds, figure.bounds), unit),
        estimate_times(estimate_played(&figure, sample), unit), NAN, NAN};
}

struct mark mark_on_curve(const struct survey_cell *cell, double x, struct moments value,
                          double least) {
    return (struct mark){cell, estimate_exact(value, cell->seeds, (struct bounds){least, INFINITY}),
                         NONE, x, NAN};
}

struct mark mark_of_estimate(const struct survey_cell *cell, struct estimate estimate) {
    return (struct mark){cell, estimate.is_exact ? estimate : NONE,
                         estimate.is_exact ? NONE : estimate, NAN, NAN};
}

/* An unknown margin is drawn as none. */
static struct estimate drawn(struct estimate estimate) {
    return isfinite(estimate.margin) ? estimate : (struct estimate){.value = estimate.value};
}

void chart_add(struct chart *chart, struct mark mark) {
    if (mark.cell->scale != chart->scale || isnan(mark_best(&mark).value))
        return;
    mark.exact = drawn(mark.exact);
    mark.played = drawn(mark.played);
    RESERVE(chart->marks, chart->capacity, chart->count + 1);
    chart->marks[chart->count++] = mark;
}
