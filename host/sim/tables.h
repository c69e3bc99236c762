/* Turns a job into the lookup tables that a kernel reads, and turns the kernel's counters back into
 * the job's counts. kernels/layout.h defines walks and pieces. */
#ifndef CHIPS_SIM_TABLES_H
#define CHIPS_SIM_TABLES_H

#include "sim/device.h"
#include "sim/image.h"
#include "sim/variant.h"

/* What a device asks of a job's tables. */
struct table_options {
    uint32_t is_for_cpu; /* Whether the tables are for the CPU shape or the GPU shape. */
    uint32_t shape;      /* An enum shape. SHAPE_AUTO picks direct play where that is faster. */
    uint32_t units;      /* The device's number of compute units. */
    /* The local memory that a work-group may use for one walk, and for several together. */
    uint32_t local_bytes, shared_pass_bytes;
};

/* A "pass" is the walks that one kernel variant plays together on the same dice. A pass over a
 * range of games is a piece. */
struct pass {
    unsigned variant;
    /* A bit for each code path that the pass takes in the kernel, so that each can be tested. */
    uint64_t paths;
    unsigned shapes;    /* A bit for each enum shape that the pass is reported as. */
    struct piece piece; /* Filled in, except for the fields that depend on the launch. */
    size_t local_table_bytes;
};

struct tables {
    struct digest key;
    struct image image; /* The image starts with the array of walks. */
    struct pass passes[MAX_JOB_LINEUPS];
    size_t pass_count;

    struct cache *cache;
    const struct graph *graphs[MAX_JOB_LINEUPS];
    struct joint *joints; /* By walk. */
    size_t walks, lineups, outcomes;
    size_t counters; /* The size of the job's counts. */
};

/* Makes a job's tables once, and shares them. Give them back with cache_release(). */
const struct tables *tables_hold(struct cache *cache, const struct job *job,
                                 struct table_options options);

/* Adds one copy of a piece's counters to the job's counts. */
void tables_read(const struct tables *tables, const struct piece *piece, const uint64_t *counters,
                 struct counts *counts);

#endif
