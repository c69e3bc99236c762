/* The interface of a "device": anything that plays batches of games, which are called launches.
 * device/ makes one from a back end such as OpenCL, and the reference engine is another. */
#ifndef CHIPS_ENGINE_SIM_DEVICE_H
#define CHIPS_ENGINE_SIM_DEVICE_H

#include "base/cache.h"
#include "base/error.h"
#include "engine/sim/job.h"

#include <string.h>

/* The ways to play, as --kernel and the results name them. KERNEL_CPU and KERNEL_GPU are the two
 * kernel programs, and KERNEL_DIRECT is play without a graph's edges in either. KERNEL_AUTO is only
 * ever requested, and KERNEL_REFERENCE only ever reported. */
enum kernel_kind {
    KERNEL_CPU,
    KERNEL_GPU,
    KERNEL_DIRECT,
    KERNEL_AUTO,
    KERNEL_REFERENCE,
    KERNEL_KINDS
};
extern const char *const KERNEL_NAMES[KERNEL_KINDS];

struct device_options {
    enum kernel_kind kernel_kind; /* The kernel to use wherever it can play the job. */
    size_t work_group; /* The GPU kernel's work-group size, or 0 to let the device tune it. */
};

enum { MAX_INFO = 256, NO_INDEX = -1 };

/* A device's description. It has no pointers, so that it can be sent to another process. */
struct device_info {
    int index;   /* As `chips devices` lists it; NO_INDEX if OpenCL was not asked. */
    int same_as; /* The earlier index under which another platform lists it, or NO_INDEX. */
    char name[MAX_INFO], platform[MAX_INFO], driver[MAX_INFO], version[MAX_INFO];
    char type[16];  /* "gpu", "cpu", "other" or "reference". */
    unsigned units; /* The number of compute units. */
    uint64_t memory, local_memory;
    size_t max_work_group;
    /* Whether the system may stop a launch that takes about two seconds, as it does on a display.
     */
    bool has_watchdog;
};

/* Why a device cannot play a job. */
enum misfit { FITS, TOO_LARGE, TOO_LONG, MISFITS };
extern const char *const MISFIT_REASONS[MISFITS];

#define BUILTIN_PLATFORM "built-in"

static inline bool device_is_builtin(const struct device_info *info) {
    return strcmp(info->platform, BUILTIN_PLATFORM) == 0;
}

/* How many of the host's threads the device plays on, which is 0 for a GPU. */
static inline unsigned device_threads(const struct device_info *info) {
    return strcmp(info->type, "cpu") == 0 ? info->units : strcmp(info->type, "reference") == 0;
}

/* A range of one job's games. */
struct game_chunk {
    struct job *job; /* Retained by the launch. */
    struct range range;
    struct counts counts; /* Filled in when the chunk is played. */
    void *owner;          /* For the use of whoever made the launch. */
};

/* The chunks that a device plays in one go. A launch starts zeroed. */
struct launch {
    struct game_chunk *chunks;
    size_t count, capacity;
    /* The time that the launch took by the host's clock. It leaves out building and testing kernels
     * and, where there are very many counters, clearing and reading them. */
    double seconds;
    double slowest_build;  /* The longest wait, in seconds, for one job's kernels and their test. */
    unsigned kernel_kinds; /* A bit for each kernel that played. */
    uint64_t moved[MISFITS]; /* The games that the CPU played in the device's place, by reason. */
};

void launch_add(struct launch *launch, struct job *job, struct range range, void *owner);
void launch_free(struct launch *launch);

/* Any call may block. Only `prepare` may be called by several threads at once. After a failure, a
 * device can only be destroyed. */
struct device {
    struct device_info info;
    struct cache *cache;
    double setup_seconds; /* The time spent so far on building kernels and testing them. */

    /* Work-group sizes are tuned on real launches, until the owner sets `stops_tuning`.
     * `tuning_trials` counts the kernel calls that have been timed for that. */
    uint64_t tuning_trials;
    bool stops_tuning;

    /* If the owner sets `on_build`, `play` calls it before and after it builds kernels. In between,
     * `play` touches neither the launch nor the cache, so the owner may abandon the device and free
     * them. */
    void (*on_build)(void *context, bool begins);
    void *context;
    bool is_abandoned; /* The owner left it in mid-build, so it must not be destroyed. */

    /* Makes what `play` will need for the job, so that the device need not wait for it. The caller
     * gives the result back with cache_release(). */
    const void *(*prepare)(const struct device *device, const struct job *job);

    bool (*play)(struct device *device, struct launch *launch, struct error *error);

    /* Benchmarks the random generator alone: sets sums[i] to device_probe_sum(seed, i) for each of
     * `items`. */
    bool (*probe)(struct device *device, uint64_t seed, size_t items, uint32_t *sums,
                  struct error *error);

    void (*destroy)(struct device *device);
};

/* A checksum of Philox's output: the sum of two random words for each game of PHILOX_PROBE_QUADS
 * quads (kernels/stream.h). `item` picks the range of quads. */
uint32_t device_probe_sum(uint64_t seed, size_t item);

/* A name for messages, such as "device 0 (NAME)". The caller frees it. */
char *device_label(const struct device_info *info);

#endif
