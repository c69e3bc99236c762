/* A dimension is a variable that a chart can be drawn along: a seat's strategy, a match's whole
 * line-up, a key of `sweep.grid`, or all the keys of `sweep.zip` together. A "place" is the index
 * of one of its values. */
#ifndef CHIPS_REPORT_DIMENSION_H
#define CHIPS_REPORT_DIMENSION_H

#include "analysis/pool.h"
#include "base/names.h"
#include "config/sweep.h"

enum { MAX_DIMENSIONS = MAX_SEATS + MAX_AXES };

struct dimension {
    uint64_t keys; /* A bit for the factor of each of its swept keys; 0 for a seat or a line-up. */
    const struct factor *factor; /* That of its first key, or NULL. */
    unsigned seat;
    bool counts_games; /* Whether each of its keys is a number of games. */
    char *label;
    struct names names;    /* The label of each value, by place. */
    struct catalog values; /* Gives each value its place, from its indices in the pools' factors. */
    size_t stride;         /* Charts show only the places that are multiples of this. */
};

/* Fills in the dimensions of the seats and then of the swept keys, and returns how many there are.
 * The seed is not a dimension, since seeds are pooled. */
size_t dimensions_of(const struct pools *pools, const struct settings *zipped,
                     struct dimension *dimensions);
void dimension_free(struct dimension *dimension);

/* Returns the place of the pool's value, and adds the value if it is new. */
uint32_t dimension_place(struct dimension *dimension, const struct pools *pools, uint32_t pool);

/* Returns the value at a place as a number, or NaN if it is not one. */
double dimension_number(const struct dimension *dimension, size_t place);

/* Whether every value of its first key is a number, so that a line through them means something. */
bool dimension_is_ordered(const struct dimension *dimension);

#endif
