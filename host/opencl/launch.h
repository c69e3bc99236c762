/* Launches on one OpenCL device. However many parts a launch has, it is one write, a kernel for
 * each variant among them, and one read. */
#ifndef CHIPS_OPENCL_LAUNCH_H
#define CHIPS_OPENCL_LAUNCH_H

#include "opencl/adapters.h"
#include "sim/tables.h"

/* The device's queue, programs and memory. */
struct launcher;

struct launcher *launcher_create(const struct adapter *adapter, size_t work_group,
                                 struct error *error);
void launcher_destroy(struct launcher *launcher);

/* Creates the counts of each part whose tables have any passes, building kernels as need be. */
bool launcher_play(struct launcher *launcher, struct part *parts,
                   const struct tables *const *tables, size_t count, struct error *error);

bool launcher_probe(struct launcher *launcher, bool is_for_cpu, uint64_t seed, size_t items,
                    uint32_t *sums, struct error *error);

/* Spent so far in the kernels that play, by the host's clock. */
double launcher_kernel_seconds(const struct launcher *launcher);

#endif
