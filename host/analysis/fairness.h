/* Measures how much a match favours some seats over others. Only a line-up with the same strategy
 * in every seat can show that. A "version" is such a line-up under one combination of swept
 * values. */
#ifndef CHIPS_ANALYSIS_FAIRNESS_H
#define CHIPS_ANALYSIS_FAIRNESS_H

#include "analysis/shares.h"

struct seat_gap {
    unsigned top, bottom; /* The seats with the largest share and the smallest. */
    /* The gap between those shares, in percentage points. Its margin is widened, because the two
     * seats were picked as the extremes. */
    struct estimate points;
    /* The gap in percent of an equal share, which is comparable across numbers of players. */
    struct estimate relative;
};

struct seat_gap fairness_gap(const struct pools *pools, uint32_t pool);

/* Makes a table with a row for each version. If there are more than `most_rows`, it shows only each
 * line-up's fairest and least fair. Returns false if no line-up has one strategy in every seat. */
bool fairness_grid(const struct pools *pools, size_t most_rows, struct titled_grid *titled);

/* Writes the conclusions in words, one sentence to a line. */
void fairness_say(const struct pools *pools, FILE *file);

#endif
