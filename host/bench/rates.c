#include "bench/rates.h"

#include "base/json.h"
#include "base/memory.h"
#include "bench/workload.h"

#include <math.h>

static int rising(const void *a, const void *b) {
    double left = *(const double *)a, right = *(const double *)b;
    return (left > right) - (left < right);
}

/* The interval is the sign test's, which assumes no distribution: the number of rounds below the
 * true median is binomial. With under nine rounds, it is their whole range. */
struct rates rates_of(const json_t *rounds, const char *workload) {
    double *rates = NEW_ARRAY(double, json_array_size(rounds));
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(rounds); i++)
        count += (rates[count] = json_field_number(json_array_get(rounds, i), workload)) > 0;
    qsort(rates, count, sizeof *rates, rising);
    size_t left_out = (size_t)fmax(((double)count - 1 - 1.96 * sqrt((double)count)) / 2, 0);
    struct rates summary = {NAN, NAN, NAN, NAN, NAN};
    if (count)
        summary = (struct rates){(rates[(count - 1) / 2] + rates[count / 2]) / 2, rates[0],
                                 rates[count - 1], rates[left_out], rates[count - 1 - left_out]};
    free(rates);
    return summary;
}

struct rates rates_of_score(const json_t *rounds) {
    struct rates score = {1, 1, 1, 1, 1};
    for (size_t i = 0; i < WORKLOADS; i++) {
        if (!WORKLOAD_KINDS[i].is_scored)
            continue;
        struct rates own = rates_of(rounds, WORKLOAD_KINDS[i].name);
        score = (struct rates){score.median * cbrt(own.median), score.lowest * cbrt(own.lowest),
                               score.highest * cbrt(own.highest), score.low * cbrt(own.low),
                               score.high * cbrt(own.high)};
    }
    return score;
}

json_t *rates_describe(struct rates rates) {
    return json_pack("{sf sf sf sf sf sf}", "games_per_second", round(rates.median), "lowest",
                     round(rates.lowest), "highest", round(rates.highest), "low", round(rates.low),
                     "high", round(rates.high), "spread",
                     (rates.highest - rates.lowest) / rates.median);
}
