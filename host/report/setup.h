/* Gathers what the report needs and the pools do not keep: the rules, the numbers of games, and the
 * first few results in full. */
#ifndef CHIPS_REPORT_SETUP_H
#define CHIPS_REPORT_SETUP_H

#include "results/result.h"

enum { MOST_SHOWN = 13 };

/* The first results of one combination of swept values. */
struct combination {
    struct result *results[MOST_SHOWN];
    size_t count;
};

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
    /* Some sections show only one combination of swept values. Of those that have the first point's
     * rules and seed, it is the one whose strategies did best, such as a learner's longest
     * training. */
    struct combination shown, current;
    bool is_best_of_several;
};

void setup_add(struct setup *setup, const struct result *result);
void setup_free(struct setup *setup);

/* Call it after the last result. */
void setup_finish(struct setup *setup);

#endif
