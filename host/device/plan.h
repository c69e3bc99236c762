/* Turns a launch into tasks (kernels/layout.h) and kernel calls, and spreads each call's games
 * over work-groups. This is only arithmetic, and calls no driver. */
#ifndef CHIPS_DEVICE_PLAN_H
#define CHIPS_DEVICE_PLAN_H

#include "sim/backend.h"
#include "sim/tables.h"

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

#endif
