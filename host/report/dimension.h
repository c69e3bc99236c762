/* An axis that a chart can have: a seat's strategy, a match's whole line-up, a grid key, or all
 * the zipped keys together. */
#ifndef CHIPS_REPORT_DIMENSION_H
#define CHIPS_REPORT_DIMENSION_H

#include "analysis/pool.h"
#include "config/sweep.h"
#include "report/names.h"

enum { MAX_DIMENSIONS = MAX_SEATS + MAX_AXES };

struct dimension {
    uint64_t keys; /* A bit for each factor that is one of its swept keys; none for a seat. */
    unsigned seat;
    bool counts_games; /* Whether each of its keys is a number of games. */
    char *label;
    struct names names;    /* Its values in words, in the order in which they came. */
    struct catalog values; /* The same, by the numbers that the pools' factors give them. */
    size_t stride;         /* Only the places that this divides are kept. */
};

/* Writes the seats and then the swept keys, and returns how many dimensions those make. The seed is
 * none, since seeds are replicates. */
size_t dimensions_of(const struct pools *pools, const struct settings *zipped,
                     struct dimension *dimensions);
void dimension_free(struct dimension *dimension);

/* The place of the pool's value, which is added if it is new. */
uint32_t dimension_place(struct dimension *dimension, const struct pools *pools, uint32_t pool);

/* NaN unless the value is a number. */
double dimension_number(const struct dimension *dimension, size_t place);

/* Whether every value starts with a number, so that a line through them means something. */
bool dimension_is_ordered(const struct dimension *dimension);

#endif
