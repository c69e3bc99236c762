/* The entries of benchmark records, side by side. */
#ifndef CHIPS_BENCH_CONTRAST_H
#define CHIPS_BENCH_CONTRAST_H

#include <jansson.h>

/* Holds each entry, as record.h lists them, against the first. Every workload and the score get a
 * `spread`; after the first entry they also get `differs` and, only where that is true,
 * `times_first`. A workload that the first entry lacks gets neither. */
json_t *contrast_entries(const json_t *entries);

#endif
