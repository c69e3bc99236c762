/* Picks a kernel's work-group size on the device. It tries a few sizes on real launches, twice
 * each, and keeps the fastest. The counts do not depend on the size. */
#ifndef CHIPS_DEVICE_TUNER_H
#define CHIPS_DEVICE_TUNER_H

#include "base/digest.h"

enum { TUNER_SIZES = 4 };

/* The arrays have an entry for each of the `count` sizes to try. */
struct tuner {
    size_t sizes[TUNER_SIZES];
    double rates[TUNER_SIZES]; /* The best speed measured, in games per second. */
    unsigned trials[TUNER_SIZES];
    unsigned count;
    struct digest job; /* The job that the rates were measured on. */
};

/* Creates a tuner that tries sizes up to `limit`. */
struct tuner tuner_create(size_t limit);

/* The fastest size so far, or the likeliest if none has been measured. */
size_t tuner_best(const struct tuner *tuner);

/* The size to try on a launch of this job, or 0 once the search is finished. Speeds on different
 * jobs cannot be compared, so a new job restarts a search that is not finished. */
size_t tuner_next_trial(struct tuner *tuner, struct digest job);

/* Records a trial. Returns false if it was too short to count. */
bool tuner_record(struct tuner *tuner, size_t size, double games, double seconds);

#endif
