/* RFC 4180 cells. Each function writes one cell, with the comma before it where one is due. */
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

/* NaN is an empty cell. */
void csv_real(struct csv *csv, double number);

void csv_integer(struct csv *csv, uint64_t number);

/* A number, with no decimals if it is whole, or else `text` if the number is NaN. */
void csv_value(struct csv *csv, double number, const char *text);

void csv_end_row(struct csv *csv);

/* A whole row of text, from a list that ends in NULL. */
void csv_header(struct csv *csv, const char *const *names);

#endif
