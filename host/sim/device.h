/* A device: anything that plays launches. device/ makes one from a back end such as OpenCL, and the
 * reference engine is another. */
#ifndef CHIPS_SIM_DEVICE_H
#define CHIPS_SIM_DEVICE_H

#include "base/cache.h"
#include "base/error.h"
#include "sim/job.h"

/* The shapes of kernel. SHAPE_AUTO is only ever asked for, and SHAPE_REFERENCE only ever reported.
 */
enum shape { SHAPE_CPU, SHAPE_GPU, SHAPE_DIRECT, SHAPE_AUTO, SHAPE_REFERENCE, SHAPES };
extern const char *const SHAPE_NAMES[SHAPES];

struct device_options {
    enum shape shape;  /* Kept to wherever that shape can play the job. */
    size_t work_group; /* For the GPU shape; 0 lets the device tune it. */
};

enum { MAX_INFO = 256, NO_INDEX = -1 };

/* Plain data, so that it can be sent. */
struct device_info {
    int index;   /* As `chips devices` lists it; NO_INDEX for the reference engine. */
    int same_as; /* The earlier index under which another platform lists it, or NO_INDEX. */
    char name[MAX_INFO], platform[MAX_INFO], driver[MAX_INFO], version[MAX_INFO];
    char type[16]; /* "gpu", "cpu", "other" or "reference". */
    unsigned units;
    uint64_t memory, local_memory;
    size_t max_work_group;
};

/* A range of one job's games. */
struct part {
    struct job *job; /* Retained by the launch. */
    struct range range;
    struct counts counts; /* Once it is played. */
    void *owner;          /* For whoever made the launch. */
};

/* What a device plays in one go. Starts zeroed. */
struct launch {
    struct part *parts;
    size_t count, capacity;
    /* By the host's clock, less the building and testing of kernels, and the handling of very many
     * counters. */
    double seconds;
    double slowest_build; /* The longest wait, in seconds, for one job's kernels and their test. */
    unsigned shapes;      /* A bit for each shape that played. */
};

void launch_add(struct launch *launch, struct job *job, struct range range, void *owner);
void launch_free(struct launch *launch);

/* Any call may block. Only `prepare` may be called by several threads at once. After a failure, a
 * device can only be destroyed. */
struct device {
    struct device_info info;
    struct cache *cache;
    double setup_seconds; /* Spent so far on building kernels and testing them. */

    /* Work-group sizes are tuned on real launches, until the owner sets `stops_tuning`. */
    uint64_t tuning_trials;
    bool stops_tuning;

    /* If the owner sets it, `play` calls it before and after it builds kernels. In between, `play`
     * touches neither the launch nor the cache, so the owner may abandon the device and free them.
     */
    void (*on_build)(void *context, bool begins);
    void *context;
    bool is_abandoned; /* It is still building, so it must not be destroyed. */

    /* Makes what `play` will need for the job, so that the device need not wait for it. The caller
     * gives the result back with cache_release(). */
    const void *(*prepare)(const struct device *device, const struct job *job);

    bool (*play)(struct device *device, struct launch *launch, struct error *error);

    /* Draws Philox words and nothing else, as device_probe_sum() does, for each of `items`. */
    bool (*probe)(struct device *device, uint64_t seed, size_t items, uint32_t *sums,
                  struct error *error);

    void (*destroy)(struct device *device);
};

/* The sum of two words for each of PHILOX_PROBE_QUADS quads of games. */
uint32_t device_probe_sum(uint64_t seed, size_t item);

/* "device 0 (NAME)". The caller frees it. */
char *device_label(const struct device_info *info);

#endif
