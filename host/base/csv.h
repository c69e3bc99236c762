/* Writes CSV as in RFC 4180. The functions for cells add the commas between them. */
#ifndef CHIPS_BASE_CSV_H
#define CHIPS_BASE_CSV_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

struct csv {
    FILE *file;
    bool in_row;
};

/* Text that a spreadsheet would run as a formula gets an apostrophe in front. */
void csv_text(struct csv *csv, const char *text);

/* NaN is written as an empty cell. */
void csv_real(struct csv *csv, double number);

void csv_integer(struct csv *csv, uint64_t number);

/* Writes a number, with no decimals if it is whole. If the number is NaN, writes `text` instead. */
void csv_value(struct csv *csv, double number, const char *text);

void csv_end_row(struct csv *csv);

/* Writes a cell for each name, from a list that ends in NULL, and ends the row. */
void csv_header(struct csv *csv, const char *const *names);

#endif
