/* Plays launches on a back end. However many parts a launch has, it takes one upload of pieces, one
 * kernel call for each variant among them, and one read. */
#ifndef CHIPS_DEVICE_LAUNCH_H
#define CHIPS_DEVICE_LAUNCH_H

#include "device/arena.h"
#include "device/tuner.h"

/* Calls of one variant with about as much local memory have the same best work-group size. */
struct tuned_call {
    unsigned variant;
    size_t local_kilobytes;
    struct tuner tuner;
};

/* Starts zeroed but for its first two fields. */
struct launcher {
    struct backend *backend;
    size_t forced_work_group; /* 0 to tune it. */

    size_t max_work_group[VARIANTS]; /* 0 until the variant is built. */
    struct arena arena;
    struct tuned_call *tuned;
    size_t tuned_count, tuned_capacity;

    /* Both are totals, of the calls that play games. */
    double kernel_seconds;
    uint64_t trials; /* The calls that the tuner has measured. */
};

/* Leaves the back end to the caller. */
void launcher_free(struct launcher *launcher);

/* Builds a variant if it is new, and fails with STATUS_CHECK unless it gives Philox's known
 * answers. */
bool launcher_build(struct launcher *launcher, unsigned variant, struct error *error);

/* Creates the counts of each part. The variants that its tables need must have been built. Unless
 * `may_tune`, every call has the best work-group size so far. */
bool launcher_play(struct launcher *launcher, struct part *parts,
                   const struct tables *const *tables, size_t count, bool may_tune,
                   struct error *error);

#endif
