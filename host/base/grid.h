/* A table of text, for a terminal or a web page. The first row is the header. */
#ifndef CHIPS_BASE_GRID_H
#define CHIPS_BASE_GRID_H

#include "base/error.h"

#include <stddef.h>
#include <stdio.h>

/* Starts zeroed. */
struct grid {
    struct cell *cells;
    size_t count;
    size_t capacity;
    size_t columns; /* Set by the end of the header. */
    size_t left;    /* The columns before this one are aligned left, and the rest right. */
};

/* The caller frees the title, and prints the grid. */
struct titled_grid {
    char *title;
    struct grid grid;
};

PRINTF_LIKE(2) void grid_cell(struct grid *grid, const char *format, ...);

/* Takes over `text`. */
void grid_take(struct grid *grid, char *text);

/* Empty for NaN. */
void grid_number(struct grid *grid, int decimals, double number, const char *unit);

/* The same, but a small number keeps its significant digits. */
void grid_figure(struct grid *grid, int decimals, double number, const char *unit);

/* "1.5 to 2.5"; empty if either number is NaN. */
void grid_interval(struct grid *grid, int decimals, double middle, double margin);

/* The header's cells, from a list that ends in NULL. */
void grid_header(struct grid *grid, const char *const *names);

/* Both leave out the columns that have nothing in them, and then free the grid. */
void grid_print(struct grid *grid, FILE *file);
void grid_print_html(struct grid *grid, FILE *file);

void html_escape(const char *text, FILE *file);

#endif
