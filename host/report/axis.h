/* An axis of numbers. Its ticks are chosen and written here, because gnuplot's formats round them
 * and its logarithmic axes drop zeros. */
#ifndef CHIPS_REPORT_AXIS_H
#define CHIPS_REPORT_AXIS_H

#include "report/plot.h"

/* Starts zeroed, and must see every value before it is drawn. */
struct number_axis {
    size_t count;
    double least, most, least_positive;
    bool has_fractions;
    bool wants_logarithms; /* It gets them if some value is positive and none is negative. */
};

void axis_include(struct number_axis *axis, double value);
void axis_include_around(struct number_axis *axis, double value, double margin);

/* Whether the values are far enough apart for their places on a chart to differ. */
bool axis_has_span(const struct number_axis *axis);

/* Sets the scale, range and ticks of the plot's 'x' or 'y' axis. */
void axis_draw(const struct number_axis *axis, struct plot *plot, char name);

/* Where to plot a value. Among logarithms, zero has a tick of its own below the others. */
double axis_place(const struct number_axis *axis, double value);

#endif
