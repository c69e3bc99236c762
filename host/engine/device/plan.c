#include "engine/device/plan.h"

#include "base/memory.h"

#include <math.h>
#include <string.h>

enum {
    /* PoCL deals work-groups out in batches. With fewer than this, some core gets none. */
    CPU_GROUPS_PER_UNIT = 4,
    GROUPS_PER_UNIT = 16,  /* With so many, the units finish at about the same time. */
    ITEMS_PER_UNIT = 2048, /* The most that a GPU's compute unit runs at once. */
    COUNTERS_A_GAME = 16,  /* Playing a game takes about as long as clearing and reading so many. */
    USUAL_QUADS_PER_ITEM = 8, /* Enough to pay for a work-group's set-up. */
};

static void add_task(struct plan *plan, const struct game_chunk *chunk, const struct pass *pass,
                     uint32_t line, struct range games) {
    struct planned_call *call = &plan->calls[pass->variant];
    struct kernel_call *kernel = &call->kernel;
    struct task *task = &plan->tasks[plan->count++];
    *task = pass->task;
    task->seed = chunk->job->stream.seed;
    task->purpose = chunk->job->stream.purpose;
    task->first = games.first;
    task->games = (uint32_t)range_games(games);
    task->tables = line;

    /* A copy of the tallies can cost more to clear and read than it saves. */
    if (task->credit)
        task->copies = (uint32_t)fmin(
            task->copies, 1 + floor(task->games * (double)COUNTERS_A_GAME / task->counters));
    task->out = plan->counters;
    plan->counters += task->counters * task->copies;
    call->games += task->games;
    call->job = call->job ? call->job : chunk->job;

    size_t local_bytes = task->local_counters * sizeof(uint32_t) + pass->local_table_bytes;
    enum kernel_kind kernel_kind = highest_bit(pass->kernel_kinds);
    kernel->local_bytes = local_bytes > kernel->local_bytes ? local_bytes : kernel->local_bytes;
    kernel->kernel_kind = kernel_kind > kernel->kernel_kind ? kernel_kind : kernel->kernel_kind;
    kernel->end_task = plan->count;
}

/* Adds a chunk's passes of one variant, each in as many tasks as its counters need. */
static void add_chunk(struct plan *plan, const struct game_chunk *chunks, size_t index,
                      const struct tables *tables, uint32_t line, unsigned variant) {
    struct range whole = chunks[index].range;
    for (const struct pass *pass = tables->passes; pass < tables->passes + tables->pass_count;
         pass++)
        for (struct range games = whole; pass->variant == variant && games.first < whole.end;
             games = (struct range){games.end, whole.end}) {
            if (range_games(games) > tables->task_games)
                games.end = games.first + tables->task_games;
            plan->chunk_of[plan->count] = index;
            add_task(plan, &chunks[index], pass, line, games);
        }
}

struct plan *plan_create(const struct game_chunk *chunks, const struct tables *const *tables,
                         const uint32_t *lines, size_t count) {
    struct plan *plan = NEW(struct plan);
    size_t tasks = 1;
    for (size_t i = 0; i < count; i++)
        tasks += tables[i]->pass_count * (range_games(chunks[i].range) / tables[i]->task_games + 1);
    plan->tasks = NEW_ARRAY(struct task, tasks);
    plan->chunk_of = NEW_ARRAY(size_t, tasks);

    bool is_called[VARIANTS] = {false};
    for (size_t i = 0; i < count; i++)
        tables_mark_variants(tables[i], is_called);
    for (unsigned variant = 0; variant < VARIANTS; variant++) {
        plan->calls[variant].kernel =
            (struct kernel_call){.variant = variant, .first_task = plan->count};
        for (size_t i = 0; is_called[variant] && i < count; i++)
            add_chunk(plan, chunks, i, tables[i], lines[i], variant);
    }
    return plan;
}

void plan_destroy(struct plan *plan) {
    free(plan->tasks);
    free(plan->chunk_of);
    free(plan);
}

bool plan_fills_device(const struct planned_call *call, const struct backend *backend) {
    return call->games / (double)QUAD >= (double)backend->info.units * (double)ITEMS_PER_UNIT;
}

void plan_spread(struct plan *plan, struct planned_call *call, size_t work_group,
                 const struct backend *backend) {
    struct kernel_call *kernel = &call->kernel;
    double units = backend->info.units;
    double items = (double)work_group;
    kernel->work_group = work_group;
    if (kernel->variant == VARIANT_CPU) {
        kernel->groups = (size_t)units * CPU_GROUPS_PER_UNIT;
        return;
    }

    double full = units * (backend->traits.is_cpu
                               ? (double)GROUPS_PER_UNIT
                               : fmax(GROUPS_PER_UNIT, ceil((double)ITEMS_PER_UNIT / items)));
    double quads_per_item =
        fmax(fmin(floor(call->games / (double)QUAD / (full * items)), USUAL_QUADS_PER_ITEM), 1);
    if (backend->traits.limits_loops && kernel->variant & VARIANT_TOURNAMENT)
        quads_per_item = 1;
    kernel->groups = 0;

    for (uint32_t i = kernel->first_task; i < kernel->end_task; i++) {
        struct task *task = &plan->tasks[i];
        double quads = ceil((double)(task->first % QUAD + task->games) / (double)QUAD);
        double groups = ceil(quads / (items * quads_per_item));
        /* Once a task fills the device, its work-items loop for longer, unless the driver limits
         * loops. */
        task->groups = (uint32_t)(backend->traits.limits_loops ? groups : fmin(groups, full));
        task->first_group = (uint32_t)kernel->groups;
        kernel->groups += task->groups;
    }
}

enum { TRIALS = 2 };

/* A launch of fewer seconds than this measures mostly its own overhead. */
static const double SHORTEST_TRIAL = 0.002;

struct tuner tuner_create(size_t limit) {
    static const size_t LIKELIEST_FIRST[TUNER_SIZES] = {256, 512, 1024, 128};
    struct tuner tuner = {.count = 0};
    for (unsigned i = 0; i < TUNER_SIZES; i++) {
        size_t size = LIKELIEST_FIRST[i] < limit ? LIKELIEST_FIRST[i] : limit;
        if (!tuner.count || size != tuner.sizes[tuner.count - 1])
            tuner.sizes[tuner.count++] = size;
    }
    return tuner;
}

size_t tuner_best(const struct tuner *tuner) {
    unsigned best = 0;
    for (unsigned i = 1; i < tuner->count; i++)
        best = tuner->rates[i] > tuner->rates[best] ? i : best;
    return tuner->sizes[best];
}

size_t tuner_next_trial(struct tuner *tuner, struct digest job) {
    if (tuner->count == 1 || tuner->trials[tuner->count - 1] == TRIALS)
        return 0;
    if (digest_compare(&tuner->job, &job) != 0) {
        memset(tuner->trials, 0, sizeof tuner->trials);
        memset(tuner->rates, 0, sizeof tuner->rates);
        tuner->job = job;
    }
    unsigned next = 0;
    while (tuner->trials[next] == TRIALS)
        next++;
    return tuner->sizes[next];
}

bool tuner_record(struct tuner *tuner, size_t size, double games, double seconds) {
    for (unsigned i = 0; i < tuner->count && seconds >= SHORTEST_TRIAL; i++)
        if (tuner->sizes[i] == size) {
            tuner->rates[i] = fmax(tuner->rates[i], games / seconds);
            tuner->trials[i]++;
        }
    return seconds >= SHORTEST_TRIAL;
}
