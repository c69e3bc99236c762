/* Turns a launch into tasks (kernels/layout.h) and kernel calls, and spreads each call's games
 * over work-groups. This is only arithmetic, and calls no driver. */
#ifndef CHIPS_ENGINE_DEVICE_PLAN_H
#define CHIPS_ENGINE_DEVICE_PLAN_H

#include "base/digest.h"
#include "engine/sim/backend.h"
#include "engine/sim/tables.h"

/* One kernel call, which plays all the tasks of one variant. They are adjacent in the plan. */
struct planned_call {
    struct kernel_call kernel;
    double games;
    const struct job *job; /* The first task's job, or NULL if the variant is not called. */
};

struct plan {
    struct planned_call calls[VARIANTS];
    struct task *tasks; /* The array has a spare task at its end, which the CPU kernel needs. */
    size_t *chunk_of;   /* By task: the index of its chunk in the launch. */
    uint32_t count;     /* The number of tasks. */
    uint32_t counters;  /* The number of counters that all the tasks need together. */
};

/* `tables` and `lines` have an entry for each chunk: its tables, and their offset in the arena. */
struct plan *plan_create(const struct game_chunk *chunks, const struct tables *const *tables,
                         const uint32_t *lines, size_t count);
void plan_destroy(struct plan *plan);

/* Whether a call has a "quad" of four games for every work-item that the device can run at once. */
bool plan_fills_device(const struct planned_call *call, const struct backend *backend);

/* Sets a call's work-group size, and gives each of its tasks its work-groups. No work-item gets a
 * second quad until the device is full. */
void plan_spread(struct plan *plan, struct planned_call *call, size_t work_group,
                 const struct backend *backend);

/* ---- Tuning ---- */

/* Picks a kernel's work-group size on the device. It tries a few sizes on real launches, twice
 * each, and keeps the fastest. The counts do not depend on the size. */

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
