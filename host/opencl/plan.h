/* How one device will play one job: which tables, which kernel, and how many copies of the
 * counters. */
#ifndef CHIPS_OPENCL_PLAN_H
#define CHIPS_OPENCL_PLAN_H

#include "opencl/adapters.h"
#include "sim/tables.h"

struct plan {
    struct tables *tables; /* NULL if no kernel can play the job. */
    unsigned variant;
    uint32_t copies;
    size_t local_bytes;
    size_t out_offset; /* Where the first copy starts in the launch's output. */
    size_t out_size;
};

struct plan plan_job(struct walk *walk, uint64_t games, const struct adapter *device,
                     enum shape shape);

#endif
