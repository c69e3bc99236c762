/* What a run's results come to: its tables, and its finding in words. */
#ifndef CHIPS_RESULTS_TABLE_H
#define CHIPS_RESULTS_TABLE_H

#include "results/grid.h"
#include "results/pool.h"

struct table {
    size_t most_rows;
    size_t points;
    struct result **rows; /* The first `most_rows`. */
    size_t row_count;
    struct pools pools;
    struct pools payouts; /* Of the points that have one. */
    size_t capped;        /* Points whose cap on games came before their precision. */
    double largest_z;
};

struct table table_create(size_t most_rows);
void table_free(struct table *table);

/* The table shares the result, so the caller may destroy it at once. Returns its pool. */
uint32_t table_add(struct table *table, const struct result *result);

/* Whether the table has a row for every point or, in a match, for every pool. */
bool table_is_whole(const struct table *table);

/* One game between two seats, with nothing swept: the cross table says it all. */
bool table_is_tournament(const struct table *table);

struct grid table_rows(const struct table *table);
struct grid table_extremes(const struct table *table);
struct grid table_cross(const struct table *table);
extern const char CROSS_TABLE_KEY[];

/* What the run found, as plain text with a newline between sentences. It can be empty. The caller
 * frees it. */
char *table_finding(const struct table *table);

enum { MOST_GRIDS = 9 };

/* Writes all the tables that sum the run up, in order, and returns how many there are. */
size_t table_grids(const struct table *table, struct titled_grid *grids);

/* Prints the first table with no title, for scripts. The others and then the finding follow, each
 * after an empty line. */
void table_print(const struct table *table, FILE *file);

#endif
