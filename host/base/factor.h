/* A factor is a variable that takes one of a list of values, such as a swept key or the strategy in
 * a seat. As in statistics, those values are called its levels. They are numbered from 0, in the
 * order in which they first appear. */
#ifndef CHIPS_BASE_FACTOR_H
#define CHIPS_BASE_FACTOR_H

#include "base/catalog.h"

#include <stdbool.h>
#include <stdio.h>

/* The texts of a level that factor_level() returns last until the factor gains another level. */
struct level {
    const char *text;  /* As a CSV file has it. */
    double number;     /* NaN unless the level is a number. */
    bool is_json;      /* `text` is a JSON number, boolean, list or mapping, and not a string. */
    const char *label; /* The level in words, for people. */
};

/* Starts zeroed, or from factor_create(). */
struct factor {
    char *name;  /* As a CSV file's heading has it. */
    char *label; /* In words, for people. */
    struct catalog levels;
    struct catalog labels;
    bool has_long_mappings;
};

/* Takes over `label`, which may be NULL for the name itself. */
struct factor factor_create(const char *name, char *label);
void factor_free(struct factor *factor);

/* Returns a level that is plain text. */
struct level level_of_text(const char *text);

/* Returns the level's index, and adds the level if it is new. Labels play no part in telling levels
 * apart. If a new level has the label of another, its text is appended in brackets. */
uint32_t factor_add(struct factor *factor, struct level level);

/* Returns the level's index, or NOT_IN_CATALOG. */
uint32_t factor_find(const struct factor *factor, struct level level);

struct level factor_level(const struct factor *factor, uint32_t index);

static inline uint32_t factor_count(const struct factor *factor) {
    return factor->levels.count;
}

/* Whether the level is a mapping, or a list of more than numbers. People get its label instead. */
bool level_is_mapping(struct level level);

/* Returns a level as a terminal's table shows it, for the caller to free. Mappings that would make
 * the table too wide are shown as #1, #2 and so on. factor_print_legend() says what those stand
 * for, and prints nothing for any other factor. */
char *factor_terminal_text(const struct factor *factor, uint32_t index);
bool factor_has_legend(const struct factor *factor);
void factor_print_legend(const struct factor *factor, FILE *file);

#endif
