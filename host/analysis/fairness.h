/* How fair a match is by seat. Only a line-up with one strategy in every seat can tell. Its
 * versions are the swept settings under which it is played. */
#ifndef CHIPS_ANALYSIS_FAIRNESS_H
#define CHIPS_ANALYSIS_FAIRNESS_H

#include "analysis/shares.h"

struct seat_gap {
    unsigned top, bottom;     /* The seats with the largest share and the smallest. */
    struct estimate points;   /* Between those, with a margin that allows for picking them. */
    struct estimate relative; /* In percent of a fair share, so for any number of players. */
};

struct seat_gap fairness_gap(const struct pools *pools, uint32_t pool);

/* A row for each version or, past `most_rows`, for each line-up's extremes. Returns false if no
 * line-up can tell. */
bool fairness_grid(const struct pools *pools, size_t most_rows, struct titled_grid *titled);

/* A line for each sentence. */
void fairness_say(const struct pools *pools, FILE *file);

#endif
