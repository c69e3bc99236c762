/* All that a point's result is made from. */
#ifndef CHIPS_RESULTS_SOURCE_H
#define CHIPS_RESULTS_SOURCE_H

#include "match/rules.h"
#include "results/result.h"
#include "sim/counts.h"
#include "solve/exact.h"

/* What is known of one line-up. */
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

    struct evidence against;   /* The line-up that it is compared with. Zeroed if there is none. */
    const struct counts *pair; /* Their paired differences, if any were played. */

    double precision; /* 0 if none was asked for. */
    bool lacks_precision;

    const struct round_result *rounds;
    size_t round_count;
    const int64_t *weights;              /* NULL unless they were tuned. */
    const char *policy_files[MAX_SEATS]; /* NULL for a seat that does not learn. */
};

#endif
