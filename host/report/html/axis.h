/* An axis of a chart: its range, its ticks, and where along it a value lies. */
#ifndef CHIPS_REPORT_HTML_AXIS_H
#define CHIPS_REPORT_HTML_AXIS_H

#include "base/text.h"

/* The values that an axis must hold. Starts zeroed. */
struct extent {
    size_t count;
    double least, most, least_positive;
    bool has_fractions;
};

/* Ignores a value that is not finite. */
void extent_include(struct extent *extent, double value);
void extent_merge(struct extent *extent, struct extent other);

/* Starts zeroed. */
struct axis {
    const char *label; /* May be NULL. */
    struct extent extent;

    /* If there are any, the axis shows these at 0, 1, 2 and so on, in place of numbers. */
    struct names names;
    /* Asks for a log scale, which needs a positive value and no negative one. Zero then gets a tick
     * of its own below the others. */
    bool wants_logarithms;
    /* The axis spans at least this share of its largest value, so that a trifling difference does
     * not fill the chart. */
    double least_span;
    double padding; /* The least room to leave at each end, as for half of a bar. */
    bool starts_at_zero;
};

bool axis_is_logarithmic(const struct axis *axis);

/* Returns where a value lies, from 0 at the axis's start to 1 at its end. */
double axis_share(const struct axis *axis, double value);

enum { MOST_TICKS = 9 };

struct ticks {
    size_t count;
    double value[MOST_TICKS];
    struct figure_text label[MOST_TICKS];
};

/* Chooses round values for an axis of numbers, whose labels side by side take at most so many
 * characters. No label is rounded. */
struct ticks axis_ticks(const struct axis *axis, size_t characters);

#endif
