/* Turns a job into the lookup tables that a kernel reads, and turns the kernel's counters back into
 * the job's counts. kernels/layout.h defines automata and tasks. */
#ifndef CHIPS_ENGINE_SIM_TABLES_H
#define CHIPS_ENGINE_SIM_TABLES_H

#include "engine/sim/backend.h"
#include "engine/sim/device.h"
#include "engine/sim/product.h"
#include "engine/sim/table_buffer.h"

/* What a device asks of a job's tables. */
struct table_options {
    uint32_t is_for_cpu; /* Whether the tables are for the CPU kernel or the GPU kernel. */
    uint32_t
        kernel_kind; /* An enum kernel_kind. KERNEL_AUTO picks direct play where that is faster. */
    uint32_t units;  /* The device's number of compute units. */
    /* The local memory that a work-group may use for one automaton, and for several together. */
    uint32_t local_bytes, shared_pass_bytes;
};

/* A "pass" is the automata that one kernel variant plays together on the same dice. A pass over a
 * range of games is a task. */
struct pass {
    unsigned variant;
    /* A bit for each code path that the pass takes in the kernel, so that each can be tested. */
    uint64_t paths;
    unsigned kernel_kinds; /* A bit for each enum kernel_kind that the pass is reported as. */
    struct task task;      /* Filled in, except for the fields that depend on the launch. */
    size_t local_table_bytes;
};

struct tables {
    struct digest key;
    struct table_buffer buffer; /* The table buffer starts with the array of automata. */
    struct pass passes[MAX_JOB_LINEUPS];
    size_t pass_count;

    struct cache *cache;
    const struct graph *graphs[MAX_JOB_LINEUPS];
    const struct policy
        *lenders[MAX_JOB_LINEUPS]; /* Those that the table buffer has borrowed from. */
    struct product *products;      /* By automaton. */
    size_t automata, lineups, outcomes;
    bool may_trip_watchdog; /* As job_may_trip_watchdog() says. */
    uint64_t task_games;    /* The most games in one task. */
    size_t counters, keys;  /* As `size` and `keys` in the job's counts. */
};

/* Makes a job's tables once, and shares them. Give them back with cache_release(). */
const struct tables *tables_hold(struct cache *cache, const struct job *job,
                                 struct table_options options);

static inline void tables_mark_variants(const struct tables *tables, bool is_needed[VARIANTS]) {
    for (size_t i = 0; i < tables->pass_count; i++)
        is_needed[tables->passes[i].variant] = true;
}

/* Adds all the copies of a task's counters to the job's counts. */
void tables_read(const struct tables *tables, const struct task *task, const uint64_t *counters,
                 struct counts *counts);

/* The rest is shared only by tables.c and tables_passes.c. */

/* The job whose tables and passes are being made. */
struct table_builder {
    struct tables *tables;
    const struct job *job;
    const struct game *game; /* In a match, the game that each turn plays. */
    struct table_options options;
    double games; /* The job's games times their likely rounds, rounded down to a power of 4. */
    uint32_t tallies, trail_bits;  /* As in struct task. */
    struct move_lists *move_lists; /* From move_lists_find(), once an automaton has needed it. */
};

/* The bytes of local memory that each automaton may have for its table. It is 0 if the kernel
 * cannot play this job from local memory. */
size_t passes_table_room(const struct table_builder *builder);

/* Writes the passes, and returns how many there are. `task` has the fields that they all share,
 * and `dice` has each automaton's layout. Each automaton is told where its counters and its local
 * table lie.
 */
size_t passes_create(const struct table_builder *builder, struct task task,
                     struct automaton *automata, const struct dice_layout *dice, size_t count,
                     struct pass *passes);

#endif
