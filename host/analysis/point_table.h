/* The table of points, which has a row for each pool. `chips show --table` prints it, and the
 * report's page lets the reader explore it. A row is the pool's swept values and strategies,
 * followed by its figures. */
#ifndef CHIPS_ANALYSIS_POINT_TABLE_H
#define CHIPS_ANALYSIS_POINT_TABLE_H

#include "analysis/estimate.h"

enum { MOST_FIGURES = 5 + 3 * (MAX_MEASURES + 1) };

struct point_table {
    const struct pools *pools;
    uint32_t *best_of; /* By pool: the best of its case, or NO_POOL if it has no rival. */
    struct table_column {
        char name[32];
        const struct measure *measure; /* The one whose unit every row has, or NULL. */
    } columns[MOST_FIGURES];           /* Those of the figures. */
    size_t count;
    size_t basis_column; /* Its figure is an index into POINT_BASES. */
};

extern const char *const POINT_BASES[2];

/* The pools must outlast the table. The caller frees `best_of`. */
struct point_table point_table_create(const struct pools *pools);

/* Fills in a figure for each column, or NaN where the pool has none. */
void point_table_row(const struct point_table *table, uint32_t pool, double *figures);

/* How far a pool is behind the best of its case in the pool's own `measure`, or NaN. */
struct estimate point_table_gap(const struct point_table *table, uint32_t pool);

void point_table_write_csv(const struct pools *pools, FILE *file);

#endif
