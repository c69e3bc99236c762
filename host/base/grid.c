#include "base/grid.h"

#include "base/memory.h"
#include "base/text.h"

#include <math.h>
#include <stdint.h>
#include <string.h>

struct cell {
    char *text;
    size_t width;
};

void grid_take(struct grid *grid, char *text) {
    struct cell cell = {text_printable(text, ""), 0};
    free(text);
    cell.width = text_span(cell.text, SIZE_MAX).columns;
    RESERVE(grid->cells, grid->capacity, grid->count + 1);
    grid->cells[grid->count++] = cell;
}

void grid_cell(struct grid *grid, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    grid_take(grid, text_vformat(format, arguments));
    va_end(arguments);
}

void grid_number(struct grid *grid, int decimals, double number, const char *unit) {
    grid_take(grid, isnan(number) ? text_copy("") : text_format("%.*f%s", decimals, number, unit));
}

void grid_figure(struct grid *grid, int decimals, double number, const char *unit) {
    grid_take(grid, isnan(number) ? text_copy("")
                                  : text_format("%s%s", text_figure(decimals, number).text, unit));
}

void grid_interval(struct grid *grid, int decimals, double low, double high) {
    grid_take(grid, isnan(low + high) ? text_copy("")
                                      : text_format("%s to %s", text_figure(decimals, low).text,
                                                    text_figure(decimals, high).text));
}

void grid_header(struct grid *grid, const char *const *names) {
    for (; *names; names++)
        grid_cell(grid, "%s", *names);
    grid->columns = grid->count;
}

/* Returns the width of each column, or 0 for one that is empty below its header. */
static size_t *measure(const struct grid *grid) {
    size_t *widths = NEW_ARRAY(size_t, grid->columns);
    for (size_t i = grid->count; i--;) {
        size_t *width = &widths[i % grid->columns];
        if ((i >= grid->columns || *width) && grid->cells[i].width > *width)
            *width = grid->cells[i].width;
    }
    return widths;
}

void grid_free(struct grid *grid) {
    for (size_t i = 0; i < grid->count; i++)
        free(grid->cells[i].text);
    free(grid->cells);
    *grid = (struct grid){0};
}

void grid_print(struct grid *grid, FILE *file) {
    /* `owed` spaces are written only once text follows them, so that no line ends in spaces. */
    size_t *widths = measure(grid);
    size_t owed = 0;
    for (size_t i = 0; i < grid->count; i++) {
        const struct cell *cell = &grid->cells[i];
        size_t column = i % grid->columns;
        size_t padding = widths[column] - cell->width;
        if (widths[column]) {
            owed += column < grid->left ? 0 : padding;
            if (cell->width)
                fprintf(file, "%*s%s", (int)owed, "", cell->text);
            owed = (cell->width ? 0 : owed) + (column < grid->left ? padding : 0) + 2;
        }
        if (column + 1 == grid->columns) {
            fputc('\n', file);
            owed = 0;
        }
    }
    free(widths);
    grid_free(grid);
}
