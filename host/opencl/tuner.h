/* Picks a kernel's work-group size on the device: it tries a few sizes on real launches, two
 * full-length launches each, and keeps the fastest. The counts do not depend on it. */
#ifndef CHIPS_OPENCL_TUNER_H
#define CHIPS_OPENCL_TUNER_H

#include <stddef.h>

enum { TUNER_SIZES = 4 };

struct tuner {
    size_t sizes[TUNER_SIZES];
    double rates[TUNER_SIZES];
    unsigned trials[TUNER_SIZES];
    unsigned count;
};

/* Tries sizes up to `limit`. */
struct tuner tuner_create(size_t limit);

/* Always gives `size`. */
struct tuner tuner_fixed(size_t size);

size_t tuner_size(const struct tuner *tuner);

/* Rates of different jobs do not compare, so a new job restarts a search that is not finished. */
void tuner_begin_job(struct tuner *tuner);
void tuner_record(struct tuner *tuner, size_t size, double games, double seconds);

#endif
