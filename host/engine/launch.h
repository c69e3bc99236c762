/* Launches of the kernels on one OpenCL device. */
#ifndef CHIPS_ENGINE_LAUNCH_H
#define CHIPS_ENGINE_LAUNCH_H

#include "engine/plan.h"
#include "engine/program.h"

/* The device's queue, programs and scratch memory. */
struct launcher;

/* Starts zeroed, and keeps its buffers from one use to the next. */
struct launch {
    struct plan plan;
    uint64_t games;
    size_t work_group;
    cl_event read;
    cl_mem out;
    uint8_t *host;
    size_t capacity;
};

struct launcher *launcher_create(const struct device *device, size_t work_group,
                                 struct error *error);
void launcher_destroy(struct launcher *launcher);

/* Builds the plan's kernel if need be, and queues it and the reading of its counters. */
bool launch_start(struct launch *launch, struct launcher *launcher, const struct plan *plan,
                  struct stream stream, struct range range, struct error *error);

/* Creates `counts` if the launch has finished, or with `waits` once it has. */
bool launch_collect(struct launch *launch, bool waits, struct counts *counts, struct error *error);

/* Only after launcher_destroy(), which waits until the device is done with the launch's memory. */
void launch_release(struct launch *launch);

/* For the tuning of work-group sizes. */
void launcher_begin_job(struct launcher *launcher, const struct plan *plan);
void launcher_record(struct launcher *launcher, const struct launch *launch, double seconds);

bool launcher_probe(struct launcher *launcher, enum shape shape, uint64_t seed, size_t items,
                    uint32_t *sums, struct error *error);

#endif
