/* A table with typed columns, which can be written in any of several formats.
 *
 * CSV and JSON are for programs. They have every column under its name, and rates as fractions.
 * The other formats are for people. They have headings in words and rates in percent, they put both
 * ends of an interval in one cell, and they leave out columns that are empty. */
#ifndef CHIPS_BASE_TABLE_H
#define CHIPS_BASE_TABLE_H

#include "base/factor.h"

enum column_type {
    COLUMN_FACTOR, /* A cell is the index of a level of the column's factor. */
    COLUMN_COUNT,
    COLUMN_REAL,
    COLUMN_RATE,            /* A fraction, which people see in percent. */
    COLUMN_RATE_DIFFERENCE, /* A difference of fractions, which they see in percentage points. */
};

/* An interval is two neighbouring columns. */
enum interval_end { NO_END, LOW_END, HIGH_END };

struct column {
    const char *name;    /* For programs. */
    const char *heading; /* For people, without the unit. */
    const char *help;    /* A sentence that explains the column, or NULL. */
    enum column_type type;
    enum interval_end end;
    bool is_detail; /* The formats for people leave it out. */

    /* The levels of a COLUMN_FACTOR. They must outlast the table. If this is NULL, the table makes
     * a factor of its own, which table_set_level() fills. */
    const struct factor *factor;

    /* table_add_column() sets these. */
    double *cells; /* One for each row. NaN stands for an empty cell. */
    struct factor *own_factor;
};

/* Starts zeroed, apart from the number of rows. */
struct table {
    size_t rows;
    struct column *columns;
    size_t column_count, column_capacity;
    char *title; /* May be NULL. The table frees it, but does not write it. */
};

/* Adds a column of empty cells, and returns its index. The texts are copied. */
size_t table_add_column(struct table *table, struct column column);
void table_free(struct table *table);

static inline void table_set(struct table *table, size_t column, size_t row, double cell) {
    table->columns[column].cells[row] = cell;
}

/* These are for a column with a factor of its own. */
void table_set_level(struct table *table, size_t column, size_t row, struct level level);
void table_set_text(struct table *table, size_t column, size_t row, const char *text);

/* Returns the heading with its unit, such as "clear rate, %". The caller frees it. */
char *column_heading(const struct column *column);

enum table_format { TABLE_TEXT, TABLE_CSV, TABLE_JSON, TABLE_MARKDOWN, TABLE_LATEX, TABLE_HTML };

/* The names of the formats that a user can ask for, which are all but HTML. It ends in NULL. */
extern const char *const TABLE_FORMAT_NAMES[];

void table_write(const struct table *table, enum table_format format, FILE *file);

#endif
