/* One chart, drawn by gnuplot. Users' text never enters the script: a token of the same width
 * stands in for it, and is replaced by the escaped text in the finished SVG. */
#ifndef CHIPS_REPORT_PLOT_H
#define CHIPS_REPORT_PLOT_H

#include "base/text.h"

/* The colours and markers that can be told apart. */
enum { PLOT_SERIES = 8 };

/* Starts zeroed. */
struct names {
    char **item;
    size_t count, capacity;
};

/* Takes over `name`. */
void names_take(struct names *names, char *name);
void names_free(struct names *names);

struct plot {
    struct text_builder script;
    FILE *file; /* The script: settings and data blocks. */
    char *series;
    size_t keyed; /* The series that are named in the key. */
    size_t widest_name;
    struct names texts;
};

struct token {
    char text[64];
};

void plot_begin(struct plot *plot, const char *title, const char *x_label, const char *y_label);

/* A quoted gnuplot string that will show `text`. */
struct token plot_text(struct plot *plot, const char *text);

/* Adds an element to the plot command. `name` is for the key, and may be NULL. */
PRINTF_LIKE(3) void plot_series(struct plot *plot, const char *name, const char *format, ...);

/* Names the places 0, 1, 2... on the 'x' or 'y' axis, leaving some out if there are many. */
void plot_name_ticks(struct plot *plot, char axis, const struct names *names);

/* Returns the SVG, for the caller to free, or NULL. Either way the plot is finished with. */
char *plot_render(struct plot *plot, struct error *error);

#endif
