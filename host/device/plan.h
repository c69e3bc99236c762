/* Turns a launch into pieces and kernel calls, and spreads each call's games over work-groups. It
 * is only arithmetic, and calls no driver. */
#ifndef CHIPS_DEVICE_PLAN_H
#define CHIPS_DEVICE_PLAN_H

#include "sim/backend.h"
#include "sim/tables.h"

/* The pieces of one variant, which follow each other. */
struct planned_call {
    struct kernel_call kernel;
    double games;
    const struct job *job; /* The first piece's job, or NULL if the variant is not called. */
};

struct plan {
    struct planned_call calls[VARIANTS];
    struct piece *pieces; /* With a spare one after the last, which the CPU shape needs. */
    size_t *part_of;      /* By piece. */
    uint32_t count;
    uint32_t counters; /* That all the pieces fill. */
};

/* `tables` and `lines` have an entry for each part: its tables, and their place in the arena. */
struct plan *plan_create(const struct part *parts, const struct tables *const *tables,
                         const uint32_t *lines, size_t count);
void plan_destroy(struct plan *plan);

/* Whether a call has a quad of games for every work-item that the device can run at once. */
bool plan_fills_device(const struct planned_call *call, const struct backend *backend);

/* Sets a call's work-group size, and gives each of its pieces its work-groups. No work-item gets a
 * second quad until the device is full. */
void plan_spread(struct plan *plan, struct planned_call *call, size_t work_group,
                 const struct backend *backend);

#endif
