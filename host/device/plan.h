/* Turns a launch into pieces (kernels/layout.h) and kernel calls, and spreads each call's games
 * over work-groups. This is only arithmetic, and calls no driver. */
#ifndef CHIPS_DEVICE_PLAN_H
#define CHIPS_DEVICE_PLAN_H

#include "sim/backend.h"
#include "sim/tables.h"

/* One kernel call, which plays all the pieces of one variant. They are adjacent in the plan. */
struct planned_call {
    struct kernel_call kernel;
    double games;
    const struct job *job; /* The first piece's job, or NULL if the variant is not called. */
};

struct plan {
    struct planned_call calls[VARIANTS];
    struct piece *pieces; /* The array has a spare piece at its end, which the CPU shape needs. */
    size_t *part_of;      /* By piece: the index of its part in the launch. */
    uint32_t count;       /* The number of pieces. */
    uint32_t counters;    /* The number of counters that all the pieces need together. */
};

/* `tables` and `lines` have an entry for each part: its tables, and their place in the arena. */
struct plan *plan_create(const struct part *parts, const struct tables *const *tables,
                         const uint32_t *lines, size_t count);
void plan_destroy(struct plan *plan);

/* Whether a call has a "quad" of four games for every work-item that the device can run at once. */
bool plan_fills_device(const struct planned_call *call, const struct backend *backend);

/* Sets a call's work-group size, and gives each of its pieces its work-groups. No work-item gets a
 * second quad until the device is full. */
void plan_spread(struct plan *plan, struct planned_call *call, size_t work_group,
                 const struct backend *backend);

#endif
