#include "device/tuner.h"

#include <math.h>
#include <string.h>

enum { TRIALS = 2 };

/* A launch of fewer seconds than this measures mostly its own overhead. */
static const double SHORTEST_TRIAL = 0.002;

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

size_t tuner_best(const struct tuner *tuner) {
    unsigned best = 0;
    for (unsigned i = 1; i < tuner->count; i++)
        best = tuner->rates[i] > tuner->rates[best] ? i : best;
    return tuner->sizes[best];
}

size_t tuner_next_trial(struct tuner *tuner, struct digest job) {
    if (tuner->count == 1 || tuner->trials[tuner->count - 1] == TRIALS)
        return 0;
    if (digest_compare(&tuner->job, &job) != 0) {
        memset(tuner->trials, 0, sizeof tuner->trials);
        memset(tuner->rates, 0, sizeof tuner->rates);
        tuner->job = job;
    }
    unsigned next = 0;
    while (tuner->trials[next] == TRIALS)
        next++;
    return tuner->sizes[next];
}

bool tuner_record(struct tuner *tuner, size_t size, double games, double seconds) {
    for (unsigned i = 0; i < tuner->count && seconds >= SHORTEST_TRIAL; i++)
        if (tuner->sizes[i] == size) {
            tuner->rates[i] = fmax(tuner->rates[i], games / seconds);
            tuner->trials[i]++;
        }
    return seconds >= SHORTEST_TRIAL;
}
