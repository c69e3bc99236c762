#include "analysis/extremes.h"

#include <math.h>

void extremes_add(struct extremes *extremes, uint32_t number, struct estimate estimate) {
    if (!extremes->count || estimate_gap(estimate, extremes->low).value < 0) {
        extremes->lowest = number;
        extremes->low = estimate;
    }
    if (!extremes->count++ || estimate_gap(estimate, extremes->high).value > 0) {
        extremes->highest = number;
        extremes->high = estimate;
    }
}

struct extremes extremes_of(const struct pools *pools, struct subset subset, unsigned measure) {
    struct extremes extremes = {0};
    for (uint32_t i = 0; i < subset.count; i++)
        extremes_add(&extremes, subset.members[i],
                     pool_estimate(pools, subset.members[i], measure));
    return extremes;
}

/* The allowance grows a little faster than the 95% point of the range of normal samples. */
struct estimate extremes_range(const struct extremes *extremes) {
    struct estimate range = estimate_gap(extremes->high, extremes->low);
    double allowance = extremes->count > 2 ? sqrt(1 + log(extremes->count - 1)) : 1;
    range.spare_below = range.spare_above = 0;
    return estimate_widened(range, allowance);
}
