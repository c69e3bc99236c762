#include "opencl/tuner.h"

#include <math.h>
#include <string.h>

enum { TRIALS = 2 };

/* A shorter launch measures its own overhead. */
static const double SHORTEST_TRIAL = 0.008;

struct tuner tuner_create(size_t limit) {
    static const size_t LIKELIEST_FIRST[TUNER_SIZES] = {256, 512, 1024, 128};
    struct tuner tuner = {.count = 0};
    for (unsigned i = 0; i < TUNER_SIZES; i++) {
        size_t size = LIKELIEST_FIRST[i] < limit ? LIKELIEST_FIRST[i] : limit;
        if (!tuner.count || size != tuner.sizes[tuner.count - 1])
            tuner.sizes[tuner.count++] = size;
    }
    return tuner;
}

struct tuner tuner_fixed(size_t size) {
    return (struct tuner){.sizes = {size}, .count = 1};
}

size_t tuner_size(const struct tuner *tuner) {
    unsigned best = 0;
    for (unsigned i = 0; i < tuner->count; i++) {
        if (tuner->trials[i] < TRIALS)
            return tuner->sizes[i];
        best = tuner->rates[i] > tuner->rates[best] ? i : best;
    }
    return tuner->sizes[best];
}

void tuner_begin_job(struct tuner *tuner) {
    if (tuner->trials[tuner->count - 1] < TRIALS) {
        memset(tuner->trials, 0, sizeof tuner->trials);
        memset(tuner->rates, 0, sizeof tuner->rates);
    }
}

void tuner_record(struct tuner *tuner, size_t size, double games, double seconds) {
    for (unsigned i = 0; i < tuner->count && seconds >= SHORTEST_TRIAL; i++)
        if (tuner->sizes[i] == size && tuner->trials[i] < TRIALS) {
            tuner->rates[i] = fmax(tuner->rates[i], games / seconds);
            tuner->trials[i]++;
        }
}
