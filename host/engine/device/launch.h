/* Plays launches on a back end. However many chunks a launch has, it takes one upload of tasks, one
 * kernel call for each variant among them, and one read. */
#ifndef CHIPS_ENGINE_DEVICE_LAUNCH_H
#define CHIPS_ENGINE_DEVICE_LAUNCH_H

#include "engine/device/plan.h"
#include "engine/sim/backend.h"
#include "engine/sim/tables.h"

/* The arena is one buffer on a device for the tables of all the jobs in a launch. Tables stay there
 * until the room is needed, so a long job is sent once. This records which are there. */
struct arena {
    struct {
        struct digest key;
        uint32_t line;
    } * residents;
    size_t count, capacity;
    size_t used_bytes, buffer_bytes;
};

/* The tuner for one variant at one amount of local memory. Such calls have the same best work-group
 * size. */
struct tuned_call {
    unsigned variant;
    size_t local_kilobytes;
    struct tuner tuner;
};

/* A launcher starts zeroed, except for its first two fields. */
struct launcher {
    struct backend *backend;
    size_t forced_work_group; /* The work-group size to use, or 0 to tune it. */

    size_t max_work_group[VARIANTS]; /* By variant; 0 until it is built. */
    struct arena arena;
    struct tuned_call *tuned;
    size_t tuned_count, tuned_capacity;

    /* These two are running totals over the kernel calls that play games. */
    double kernel_seconds;
    uint64_t trials; /* The calls that the tuner has measured. */
};

/* This does not destroy the back end. */
void launcher_free(struct launcher *launcher);

/* Builds side by side those of the needed variants that are new. */
bool launcher_build(struct launcher *launcher, const bool is_needed[VARIANTS], struct error *error);

/* Fails with STATUS_CHECK unless a variant that is built gives Philox's known answers. */
bool launcher_test(struct launcher *launcher, unsigned variant, struct error *error);

/* Forgets all that is built. Returns whether building again, from source, might give other code. */
bool launcher_distrust(struct launcher *launcher);

/* Plays the chunks, and creates the counts of each. `tables` has an entry for each chunk, and the
 * variants that they need must have been built. Unless `may_tune`, every call uses the best
 * work-group size found so far. */
bool launcher_play(struct launcher *launcher, struct game_chunk *chunks,
                   const struct tables *const *tables, size_t count, bool may_tune,
                   struct error *error);

#endif
