/* Works out a point's figures from its counts and its exact values. */
#ifndef CHIPS_RESULTS_SUMMARIZE_H
#define CHIPS_RESULTS_SUMMARIZE_H

#include "results/fields.h"

/* The result copies what it needs. Any number of threads may call this at once. */
struct result *summarize(const struct result_source *source);

#endif
