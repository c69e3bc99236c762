/* Finds the lowest and the highest of some estimates, without mistaking noise for a range. */
#ifndef CHIPS_ANALYSIS_EXTREMES_H
#define CHIPS_ANALYSIS_EXTREMES_H

#include "analysis/estimate.h"
#include "analysis/partition.h"

/* Starts zeroed. Of equal estimates, the first is kept. */
struct extremes {
    uint32_t count;
    uint32_t lowest, highest; /* The numbers that they were added with. */
    struct estimate low, high;
};

void extremes_add(struct extremes *extremes, uint32_t number, struct estimate estimate);

/* The extremes of a measure over some pools, which must all have one kind of score. */
struct extremes extremes_of(const struct pools *pools, struct subset subset, unsigned measure);

/* The highest less the lowest. Its margin is widened, because the two were picked from many. */
struct estimate extremes_range(const struct extremes *extremes);

#endif
