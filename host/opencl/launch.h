/* Launches of the kernels on one OpenCL device. */
#ifndef CHIPS_OPENCL_LAUNCH_H
#define CHIPS_OPENCL_LAUNCH_H

#include "opencl/plan.h"
#include "opencl/program.h"

/* The device's queue, programs and scratch memory. */
struct launcher;

struct launcher *launcher_create(const struct adapter *device, size_t work_group,
                                 struct error *error);
void launcher_destroy(struct launcher *launcher);

/* Builds the plan's kernel if need be, plays the range, and creates `counts`. */
bool launcher_play(struct launcher *launcher, const struct plan *plan, struct stream stream,
                   struct range range, struct counts *counts, struct error *error);

/* For the tuning of work-group sizes. */
void launcher_begin_job(struct launcher *launcher, const struct plan *plan);
void launcher_record(struct launcher *launcher, const struct plan *plan, uint64_t games,
                     double seconds);

bool launcher_probe(struct launcher *launcher, enum shape shape, uint64_t seed, size_t items,
                    uint32_t *sums, struct error *error);

#endif
