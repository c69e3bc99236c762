/* A factor is one of the variables that tell points apart: a swept key, a seat's strategy, or the
 * kind of score. Its values are numbered in the order in which they first appear. Two values are
 * the same only if their number and text are; their labels play no part. */
#ifndef CHIPS_ANALYSIS_FACTOR_H
#define CHIPS_ANALYSIS_FACTOR_H

#include "base/catalog.h"

struct factor {
    char *name;  /* The name that the result files use. */
    char *label; /* The name for a table's heading. */
    /* Each value is stored as a double (NaN unless it is a number), followed by its text. */
    struct catalog values;
    struct catalog labels; /* A label for each value; empty if values are shown as they are. */
};

/* Takes over `label`, which may be NULL for the name itself. */
struct factor factor_create(const char *name, char *label);
void factor_free(struct factor *factor);

/* Adds the value if it is new, and returns its index. */
uint32_t factor_add(struct factor *factor, double number, const char *text);

/* Labels the newest value. If another value already has that label, the value's own text is
 * appended in brackets. */
void factor_name_value(struct factor *factor, const char *words);

/* Returns the index of a value that is not a number, or NOT_IN_CATALOG. */
uint32_t factor_find(const struct factor *factor, const char *text);

/* Returns the value as a number, or NaN if it is not one. */
double factor_number(const struct factor *factor, uint32_t value);

/* Returns the value as the result files have it. */
const char *factor_own_text(const struct factor *factor, uint32_t value);

/* Returns the value as a table or a chart shows it: its label if it has one, or else its text. */
const char *factor_label(const struct factor *factor, uint32_t value);

/* Returns the value as a sentence shows it: its text, or its label if it is a list or a mapping. */
const char *factor_text(const struct factor *factor, uint32_t value);

#endif
