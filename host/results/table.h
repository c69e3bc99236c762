/* The table of a run's results: every point of a small run, or the extremes of a large one. */
#ifndef CHIPS_OUTPUT_TABLE_H
#define CHIPS_OUTPUT_TABLE_H

#include "results/grid.h"

#include <jansson.h>

struct table {
    size_t most_rows;
    size_t points;
    json_t *records; /* The first `most_rows`. */
    json_t *
        extremes; /* By strategy: its points, and the records with its lowest and highest figure. */
    double largest_z;
};

struct table table_create(size_t most_rows);
void table_free(struct table *table);
void table_add(struct table *table, json_t *record);

/* Whether the table has a row for every point. */
bool table_is_whole(const struct table *table);

/* One game between two seats, with nothing swept: the cross table says it all. */
bool table_is_tournament(const struct table *table);

struct grid table_rows(const struct table *table);
struct grid table_extremes(const struct table *table);
struct grid table_cross(const struct table *table);
extern const char CROSS_TABLE_KEY[];

/* Prints whichever of those suits the run. */
void table_print(const struct table *table, FILE *file);

#endif
