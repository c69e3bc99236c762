/* A plot is one panel of a chart: a title, two axes, and some series of marks. Callers fill in the
 * data. This module works out the margins and the legend, and draws it all as SVG. */
#ifndef CHIPS_REPORT_HTML_PLOT_H
#define CHIPS_REPORT_HTML_PLOT_H

#include "report/html/axis.h"
#include "report/html/svg.h"
#include "study/results/spread.h"

enum series_kind {
    SERIES_LINE,   /* Markers that are joined in the order of x. */
    SERIES_POINTS, /* Markers alone. */
    SERIES_BARS,   /* The bars of several series stand side by side. */
    SERIES_CELLS,  /* A heat map, in which each mark's `shade` gives its colour. */
    SERIES_RULE,   /* A dashed line right across the plot, at the value of the only mark. */
};

struct mark {
    double x, y;
    struct interval interval; /* Around the value. Nothing is drawn if its ends are equal or NaN. */
    double shade;
    char *tooltip; /* The plot frees these two, which may be NULL. */
    char *label;   /* It is shown on a bar or a cell if it fits, or else at the end of a row. */
};

struct series {
    enum series_kind kind;
    unsigned look; /* An index into LOOKS. */
    char *name;    /* For the legend, or NULL. */
    struct mark *marks;
    size_t count, capacity;
};

/* Starts zeroed, apart from what the caller wants to set. The plot frees the first two texts. */
struct plot {
    char *title, *subtitle;
    const char *legend_title;
    struct axis x, y;
    /* The values run along x, and each of the names of y has a row. Otherwise they run along y. */
    bool has_rows;
    struct axis shades;    /* The scale of a heat map. */
    bool is_higher_better; /* A heat map's best cells are yellow. */

    struct series *series;
    size_t series_count, series_capacity;
};

/* Starts a series. plot_add() adds to the newest. */
void plot_begin_series(struct plot *plot, enum series_kind kind, unsigned look, const char *name);
void plot_add(struct plot *plot, struct mark mark);
void plot_free(struct plot *plot);

/* Gives some plots the same ranges, so that they can be compared by eye. */
void plots_share_axes(struct plot *plots, size_t count);

/* Returns an SVG file with the plots one below the other, for the caller to free. `source` goes in
 * its metadata. */
char *plots_draw(const struct plot *plots, size_t count, const char *source);

#endif
