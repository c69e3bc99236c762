#include "opencl/plan.h"

#include "game/chips.h"
#include "opencl/program.h"

#include <math.h>

enum {
    MOST_COPY_BYTES = 256 << 20, /* For all the copies of a launch's counters. */
    GPU_COPY_BYTES = 8 << 20,    /* Larger tallies are spread widely enough as they are. */
    GPU_COPIES = 16,
    LOCAL_RESERVE = 256,         /* Drivers keep a little local memory for themselves. */
    MOST_LOCAL_BYTES = 48 << 10, /* More would leave too few work-groups on a compute unit. */
    GAMES_WORTH_COMPOSING = 1 << 18,
};

/* Seconds on one core; docs/performance.md has the measurements. */
static const double BUILD_PER_MOVE = 120e-9, DIRECT_PER_STEP = 20e-9, TABLE_PER_STEP = 3.5e-9;
static const double SECONDS_WORTH_ANOTHER_KERNEL = 0.05;

static bool direct_is_faster(const struct walk *walk, uint64_t games,
                             const struct adapter *device) {
    const struct game *game = walk->policy->game;
    double moves =
        walk->policy->players[0].strategy.ties == TIES_RANDOM ? chips_count_moves(&game->rules) : 0;
    moves = fmax(moves, (double)game->positions * walk->layout.rolls / 2);
    double build = moves * BUILD_PER_MOVE;
    double steps = (double)games * walk->layout.max_steps / 2 / device->info.units;
    return moves > MAX_GRAPH_EDGES || (build > SECONDS_WORTH_ANOTHER_KERNEL &&
                                       build > steps * (DIRECT_PER_STEP - TABLE_PER_STEP));
}

static size_t copy_bytes(const struct walk *walk) {
    return walk->layout.counters * sizeof(uint64_t);
}

static void plan_gpu(struct plan *plan, const struct walk *walk, const struct adapter *device) {
    const struct layout *layout = &plan->tables->layout;
    bool is_direct = plan->tables->form == FORM_LISTS;
    size_t room = (size_t)fmin((double)device->info.local_memory, MOST_LOCAL_BYTES) - LOCAL_RESERVE;
    size_t table_bytes = (size_t)layout->nodes * layout->rolls * sizeof(uint16_t);
    plan->variant = (is_direct ? VARIANT_DIRECT : 0) | (layout->two_d6 ? VARIANT_TWO_D6 : 0) |
                    (layout->choice_steps ? VARIANT_CHOICES : 0) |
                    (layout->credit ? VARIANT_TRAINING : 0);
    plan->local_bytes = layout->outcomes * sizeof(uint32_t);
    plan->copies = 1;
    if (layout->credit && layout->counters * sizeof(uint32_t) <= room) {
        plan->variant |= VARIANT_LOCAL_TALLIES;
        plan->local_bytes = layout->counters * sizeof(uint32_t);
    } else if (layout->credit) {
        plan->copies =
            (uint32_t)fmax(fmin(GPU_COPIES, GPU_COPY_BYTES / (double)copy_bytes(walk)), 1);
    } else if (layout->narrow && !layout->choice_steps && plan->local_bytes + table_bytes <= room) {
        plan->variant |= VARIANT_LOCAL_TABLE;
        plan->local_bytes += table_bytes;
    }
}

static struct tables *choose_tables(struct walk *walk, uint64_t games, const struct adapter *device,
                                    enum shape shape, bool cpu_shape) {
    bool can_list = tables_can_list(walk);
    if (can_list && (!walk->policy->game->positions || shape == SHAPE_DIRECT ||
                     (shape == SHAPE_AUTO && direct_is_faster(walk, games, device))))
        return tables_of(walk, FORM_LISTS);
    bool composes = cpu_shape && games >= GAMES_WORTH_COMPOSING;
    struct tables *tables = tables_of(walk, composes ? FORM_COMPOSED : FORM_GRAPH);
    return !tables && can_list ? tables_of(walk, FORM_LISTS) : tables;
}

struct plan plan_job(struct walk *walk, uint64_t games, const struct adapter *device,
                     enum shape shape) {
    /* The CPU shape needs a copy of the counters for each core. */
    double copies = fmin(device->info.units, floor(MOST_COPY_BYTES / (double)copy_bytes(walk)));
    bool cpu_shape = shape == SHAPE_CPU ||
                     (shape != SHAPE_GPU && device->is_cpu && copies == device->info.units);
    pthread_mutex_lock(&walk->lock);
    struct plan plan = {.tables = choose_tables(walk, games, device, shape, cpu_shape)};
    pthread_mutex_unlock(&walk->lock);
    if (!plan.tables)
        return plan;
    if (cpu_shape && plan.tables->form != FORM_LISTS) {
        plan.variant = VARIANT_CPU;
        plan.copies = (uint32_t)fmax(copies, 1);
        plan.out_offset = CPU_TICKET_BYTES;
    } else {
        plan_gpu(&plan, walk, device);
    }
    plan.variant |= plan.tables->layout.narrow ? VARIANT_NARROW : 0;
    plan.out_size = plan.out_offset + plan.copies * copy_bytes(walk);
    return plan;
}
