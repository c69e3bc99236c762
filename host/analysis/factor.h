/* A factor is one of the things that tell points apart: a swept key, a seat, or the kind of score.
 * Its values are numbered in the order in which they first come. They are told apart by what they
 * are, and never by how they are shown. */
#ifndef CHIPS_ANALYSIS_FACTOR_H
#define CHIPS_ANALYSIS_FACTOR_H

#include "base/catalog.h"

struct factor {
    char *name;  /* As the result files have it. */
    char *label; /* As a table's heading has it. */
    struct catalog
        values; /* Each is a double, which is NaN unless it is a number, and then text. */
    struct catalog labels; /* Words for each value. Empty where values are shown as they are. */
};

/* Takes over `label`, which may be NULL for the name itself. */
struct factor factor_create(const char *name, char *label);
void factor_free(struct factor *factor);

/* Returns the value's number. */
uint32_t factor_add(struct factor *factor, double number, const char *text);

/* Gives words to the newest value. If another value has the same words, its text is added. */
void factor_name_value(struct factor *factor, const char *words);

/* Adds a value of another factor, with its words. */
uint32_t factor_copy_value(struct factor *factor, const struct factor *from, uint32_t value);

/* NaN unless the value is a number. */
double factor_number(const struct factor *factor, uint32_t value);

/* The value for a table or a chart: its words, if it has any. */
const char *factor_label(const struct factor *factor, uint32_t value);

/* The value for a sentence: its words only if it is a list or a mapping. */
const char *factor_text(const struct factor *factor, uint32_t value);

#endif
