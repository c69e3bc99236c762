/* A grid lines up cells of text in columns, for a terminal. Cells are added one at a time, row by
 * row, and the first row is the header. A table that is also wanted in other formats is a
 * struct table (table.h). */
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
    size_t columns; /* The length of a row. grid_header() sets it, or else the caller must. */
    size_t left;    /* The columns before this one are aligned left, and the rest right. */
};

PRINTF_LIKE(2) void grid_cell(struct grid *grid, const char *format, ...);

/* Adds a cell, and frees `text`. */
void grid_take(struct grid *grid, char *text);

/* Adds a number followed by its unit, or an empty cell for NaN. */
void grid_number(struct grid *grid, int decimals, double number, const char *unit);

/* As grid_number(), but a small number keeps three significant digits (see text_figure()). */
void grid_figure(struct grid *grid, int decimals, double number, const char *unit);

/* Adds an interval such as "1.5 to 2.5", or an empty cell if either number is NaN. */
void grid_interval(struct grid *grid, int decimals, double low, double high);

/* Adds cells from a list that ends in NULL, and ends the header row. */
void grid_header(struct grid *grid, const char *const *names);

/* Leaves out columns that are empty below the header, and then frees the grid. */
void grid_print(struct grid *grid, FILE *file);

/* Frees a grid that is not to be printed. */
void grid_free(struct grid *grid);

#endif
