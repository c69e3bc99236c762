/* The input of summarize(): everything that a point's result is made from. */
#ifndef CHIPS_RESULTS_SOURCE_H
#define CHIPS_RESULTS_SOURCE_H

#include "match/rules.h"
#include "results/result.h"
#include "sim/counts.h"
#include "solve/exact.h"

/* The simulated counts and the exact values of one line-up. */
struct evidence {
    const struct strategy *strategies; /* One for each seat. */
    const struct counts *counts;       /* NULL where nothing was simulated. */
    const struct exact *exact;         /* NULL where nothing was solved. */
};

struct result_source {
    const struct scorecard *card;
    const struct game *game;
    struct match_rules match;
    const struct settings *settings;
    uint64_t seed, games;
    struct evidence own;

    struct evidence against;   /* The line-up that `own` is compared with, or zeros. */
    const struct counts *pair; /* The counts of their paired differences, or NULL. */

    double precision;    /* 0 if none was asked for. */
    const char *rank_by; /* NULL for the usual measure. */
    bool lacks_precision;

    const struct round_result *rounds;
    size_t round_count;
    const int64_t *weights;              /* The tuned weights, by chip value, or NULL. */
    const char *policy_files[MAX_SEATS]; /* NULL for a seat that does not learn. */
};

#endif
