/* Accumulates the mean and the variance of a value over several seeds. */
#ifndef CHIPS_ANALYSIS_MOMENTS_H
#define CHIPS_ANALYSIS_MOMENTS_H

#include "results/result.h"

/* Starts zeroed. Both members are NaN if the value was NaN for any seed. */
struct moments {
    double mean;
    double squares; /* The sum of the squared distances from the mean. */
};

/* `seeds` is the number of values so far, including this one. */
void moments_add(struct moments *moments, uint32_t seeds, double value);

/* The sample's standard deviation. NaN for a single seed. */
double moments_deviation(struct moments moments, uint32_t seeds);

/* A measure's simulated and exact values (struct figure) over several seeds. Starts zeroed. */
struct pooled {
    struct moments played, exact;
    struct bounds bounds;
    double variances; /* The sum of the squared standard errors. */
};

void pooled_add(struct pooled *pooled, uint32_t seeds, struct figure figure);

#endif
