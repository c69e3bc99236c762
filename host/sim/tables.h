/* Turns a job into the lookup tables that a kernel reads, and turns the kernel's counters back into
 * the job's counts. kernels/layout.h defines walks and pieces. */
#ifndef CHIPS_SIM_TABLES_H
#define CHIPS_SIM_TABLES_H

#include "sim/image.h"
#include "sim/joint.h"
#include "sim/passes.h"

struct tables {
    struct digest key;
    struct image image; /* The image starts with the array of walks. */
    struct pass passes[MAX_JOB_LINEUPS];
    size_t pass_count;

    struct cache *cache;
    const struct graph *graphs[MAX_JOB_LINEUPS];
    struct joint *joints; /* By walk. */
    size_t walks, lineups, outcomes;
    uint64_t piece_games; /* The most games in one piece. */
    size_t counters;      /* The size of the job's counts. */
};

/* Makes a job's tables once, and shares them. Give them back with cache_release(). */
const struct tables *tables_hold(struct cache *cache, const struct job *job,
                                 struct table_options options);

static inline void tables_mark_variants(const struct tables *tables, bool is_needed[VARIANTS]) {
    for (size_t i = 0; i < tables->pass_count; i++)
        is_needed[tables->passes[i].variant] = true;
}

/* Adds one copy of a piece's counters to the job's counts. */
void tables_read(const struct tables *tables, const struct piece *piece, const uint64_t *counters,
                 struct counts *counts);

#endif
