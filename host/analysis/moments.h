/* The mean and the spread of a figure over several seeds. */
#ifndef CHIPS_ANALYSIS_MOMENTS_H
#define CHIPS_ANALYSIS_MOMENTS_H

#include "results/result.h"

/* Starts zeroed. Both are NaN unless every seed has the figure. */
struct moments {
    double mean;
    double squares; /* The sum of the squared distances from the mean. */
};

/* `seeds` counts the new value too. */
void moments_add(struct moments *moments, uint32_t seeds, double value);

/* The sample's standard deviation. NaN for a single seed. */
double moments_deviation(struct moments moments, uint32_t seeds);

/* A struct figure over several seeds. Starts zeroed. */
struct pooled {
    struct moments played, exact;
    double variances; /* The sum of the squared standard errors. */
};

void pooled_add(struct pooled *pooled, uint32_t seeds, struct figure figure);

#endif
