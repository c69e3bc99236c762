/* Builds a gnuplot script for one panel, and renders it as SVG. Users' text never enters the
 * script: a token of the same width stands in for it, and is replaced by the escaped text in the
 * finished SVG. "Key" is gnuplot's word for the legend. */
#ifndef CHIPS_REPORT_PLOT_H
#define CHIPS_REPORT_PLOT_H

#include "base/names.h"
#include "base/os.h"
#include "base/text.h"

/* How many series can be told apart by their colours and markers. */
enum { PLOT_SERIES = 8 };

/* The width of a chart, in pixels and in characters. */
enum { PLOT_WIDTH = 410, PLOT_CHARACTERS = 50 };

#define GNUPLOT_ADVICE                                                                             \
    "install gnuplot " OS_ADVICE("(on Debian, gnuplot-nox)", "(brew install gnuplot)",             \
                                 "(from www.gnuplot.info, with its folder in PATH)")

struct plot {
    struct text_builder script;
    FILE *file; /* The script: settings and data blocks. */
    char *series;
    size_t keyed; /* How many series are named in the key. */
    size_t widest_name;
    struct names texts;
    size_t height; /* The height inside the axes, in pixels. The caller may change it. */
    size_t title_lines, tick_height;
    bool has_key_title;
};

struct token {
    char text[64];
};

/* A long title is wrapped. Any of the texts may be NULL. */
void plot_begin(struct plot *plot, const char *title, const char *x_label, const char *y_label);

/* Returns a quoted gnuplot string that will show `text`. */
struct token plot_text(struct plot *plot, const char *text);

/* Gives the key a title. */
void plot_key_title(struct plot *plot, const char *title);

/* Adds an element to the plot command. `name` is for the key, and may be NULL. */
PRINTF_LIKE(3) void plot_series(struct plot *plot, const char *name, const char *format, ...);

/* Labels the ticks 0, 1, 2... of the 'x' or 'y' axis, leaving some out if there are many. */
void plot_name_ticks(struct plot *plot, char axis, const struct names *names);

/* Returns the SVG, for the caller to free, or NULL on failure. Either way it frees the plot, and
 * leaves the whole chart's height in `height`. */
char *plot_render(struct plot *plot, struct error *error);

/* Whether gnuplot is installed. */
bool plot_can_render(void);

#endif
