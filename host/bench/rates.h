/* Sums up the rounds of a benchmark. A round is a JSON object with the games a second of each
 * workload that took a turn in it. */
#ifndef CHIPS_BENCH_RATES_H
#define CHIPS_BENCH_RATES_H

#include <jansson.h>
#include <stdbool.h>

/* In games a second. All are NaN where there is no round. */
struct rates {
    double median;
    double lowest, highest; /* The range of the rounds. */
    double low, high;       /* A 95% confidence interval of the median. */
};

struct rates rates_of(const json_t *rounds, const char *workload);

/* The geometric mean of the three scored workloads' rates. */
struct rates rates_of_score(const json_t *rounds);

/* The width of the interval, as a share of the median. */
static inline double rates_doubt(struct rates rates) {
    return (rates.high - rates.low) / rates.median;
}

/* Gives `games_per_second`, `lowest`, `highest`, `low`, `high` and `spread`. */
json_t *rates_describe(struct rates rates);

#endif
