/* A chart's numeric axis. Its ticks are chosen and labelled here, because gnuplot's formats round
 * them and its logarithmic axes drop zeros. */
#ifndef CHIPS_REPORT_AXIS_H
#define CHIPS_REPORT_AXIS_H

#include "analysis/estimate.h"
#include "report/plot.h"

/* Starts zeroed. Pass every value to axis_include() before drawing the axis. */
struct number_axis {
    size_t count;
    double least, most, least_positive;
    bool has_fractions;
    /* Asks for a log scale, which needs a positive value and no negative one. */
    bool wants_logarithms;
};

void axis_include(struct number_axis *axis, double value);
void axis_include_estimate(struct number_axis *axis, struct estimate estimate);

/* Whether the values are far enough apart for their places on a chart to differ. */
bool axis_has_span(const struct number_axis *axis);

/* Sets the scale, range and ticks of the plot's 'x' or 'y' axis. */
void axis_draw(const struct number_axis *axis, struct plot *plot, char name);

/* Returns the coordinate at which to plot a value. On a log scale, zero gets a tick of its own
 * below the others. */
double axis_place(const struct number_axis *axis, double value);

bool axis_is_logarithmic(const struct number_axis *axis);

#endif
