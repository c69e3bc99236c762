/* A job as a kernel reads it, in plain memory, and the way back from a kernel's counters to its
 * counts. */
#ifndef CHIPS_SIM_TABLES_H
#define CHIPS_SIM_TABLES_H

#include "sim/device.h"
#include "sim/image.h"
#include "sim/variant.h"

/* What a device asks of a job's tables. */
struct table_options {
    uint32_t is_for_cpu; /* The CPU shape, and otherwise the GPU's. */
    uint32_t shape;      /* SHAPE_AUTO leaves the choice of direct play to the cost of tables. */
    uint32_t units;
    /* The local memory that a work-group may use for one walk, and for several together. */
    uint32_t local_bytes, shared_pass_bytes;
};

/* Walks that one kernel plays on the same dice. */
struct pass {
    unsigned variant;
    uint64_t
        paths; /* A bit for each way through the kernel that it takes, so that all get tested. */
    unsigned shapes;    /* A bit for each that it counts as. */
    struct piece piece; /* All but what depends on the launch. */
    size_t local_table_bytes;
};

struct tables {
    struct digest key;
    struct image image; /* It starts with the walks. */
    struct pass passes[MAX_JOB_LINEUPS];
    size_t pass_count;

    struct cache *cache;
    const struct graph *graphs[MAX_JOB_LINEUPS];
    struct joint *joints; /* By walk. */
    size_t walks, lineups, outcomes;
    size_t counters; /* Of the job's counts. */
};

/* Made once and shared. Give them back with cache_release(). */
const struct tables *tables_hold(struct cache *cache, const struct job *job,
                                 struct table_options options);

/* Adds one copy of a piece's counters to the job's counts. */
void tables_read(const struct tables *tables, const struct piece *piece, const uint64_t *counters,
                 struct counts *counts);

#endif
