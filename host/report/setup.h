/* Gathers what the report needs and the pools do not keep: the rules, the numbers of games, and the
 * first few results in full. */
#ifndef CHIPS_REPORT_SETUP_H
#define CHIPS_REPORT_SETUP_H

#include "results/result.h"

enum { MOST_FIRSTS = 13 };

/* The settings under one key of the results, such as `rules`. */
struct common_settings {
    json_t *values; /* Each setting that some point has: its value, or null if that varies. */
    char *last;     /* The last point's settings, as JSON text. */
};

/* Starts zeroed. */
struct setup {
    size_t points;
    uint64_t least_games, most_games;
    struct common_settings rules, match;
    struct result *firsts[MOST_FIRSTS]; /* The results of the first combination of swept values. */
    size_t first_count;
};

void setup_add(struct setup *setup, const struct result *result);
void setup_free(struct setup *setup);

#endif
