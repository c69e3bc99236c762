/* All that the charts know of a run, gathered in one pass over its results. Points that differ only
 * in their seed are pooled in one cell, and a very large sweep is thinned out evenly. */
#ifndef CHIPS_REPORT_SURVEY_H
#define CHIPS_REPORT_SURVEY_H

#include "report/dimension.h"
#include "results/pool.h"

enum { MOST_FIRSTS = 13 };

struct cell_round {
    double training_games;
    struct moments mean, gap, lead;
};

struct survey_cell {
    uint32_t *places; /* By dimension. */
    size_t scale;     /* The index of its kind of score. */
    uint32_t pool;    /* The same points among the table's pools. */
    uint32_t seeds;
    struct pooled figure;     /* A mean score, or a rate in percent. */
    struct pooled difference; /* From the strategy that `compare` names; NaN without one. */
    struct pooled payout;     /* NaN without one. */
    double optimal_mean;
    struct cell_round *rounds;
    size_t round_count;
    struct moments *weights; /* By chip value, if they were tuned. */
};

struct survey {
    const struct game_kind *kind;
    struct measure measure;
    size_t points, capped;
    size_t shut_wins;     /* The points at which it does. */
    unsigned seat_counts; /* A bit for each number of seats that some point has. */
    uint64_t least_games, most_games;
    char *against; /* NULL without `compare`. */

    struct dimension dimensions[MAX_DIMENSIONS];
    size_t dimension_count;
    struct names scales; /* The kinds of score, as measure_scale() names them. */

    struct survey_cell *cells;
    size_t cell_count, cell_capacity, weight;
    struct catalog index; /* Numbers the cells by their places. */

    struct result *firsts[MOST_FIRSTS]; /* Whole results, of the first combination. */
    size_t first_count;

    char *last_rules;

    json_t *rules; /* Each rule that some point has: its value, or null if that varies. */
};

struct survey *survey_create(const struct settings *zipped, const struct result *first);
void survey_add(struct survey *survey, const struct result *result, uint32_t pool);
void survey_destroy(struct survey *survey);

#endif
