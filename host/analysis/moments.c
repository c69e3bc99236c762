#include "analysis/moments.h"

#include <math.h>

/* Welford's update, under which equal figures have a deviation of exactly 0. */
void moments_add(struct moments *moments, uint32_t seeds, double value) {
    double distance = value - moments->mean;
    moments->mean += distance / seeds;
    moments->squares += distance * (value - moments->mean);
}

double moments_deviation(struct moments moments, uint32_t seeds) {
    return seeds > 1 ? sqrt(moments.squares / (seeds - 1)) : NAN;
}

void pooled_add(struct pooled *pooled, uint32_t seeds, struct figure figure) {
    moments_add(&pooled->played, seeds, figure.played);
    moments_add(&pooled->exact, seeds, figure.exact);
    pooled->bounds = figure.bounds;
    pooled->variances += figure.std_error * figure.std_error;
}
