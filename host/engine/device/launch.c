#include "engine/device/launch.h"

#include "base/memory.h"
#include "base/system.h"
#include "base/thread.h"
#include "engine/device/plan.h"

#include <string.h>

enum { LEAST_ARENA_BYTES = 8 << 20 };

/* Philox's known-answer vectors, from Random123's tests/kat_vectors. GIVEN has each counter with
 * its key, and ANSWERS has the outputs. */
enum { VECTORS = 3 };
static const uint32_t GIVEN[VECTORS * 6] = {
    0,          0,          0,          0,          0,          0,
    0xffffffff, 0xffffffff, 0xffffffff, 0xffffffff, 0xffffffff, 0xffffffff,
    0x243f6a88, 0x85a308d3, 0x13198a2e, 0x03707344, 0xa4093822, 0x299f31d0,
};
static const uint32_t ANSWERS[VECTORS * 4] = {
    0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8, 0x408f276d, 0x41c83b0e,
    0xa20bc7c6, 0x6d5451fd, 0xd16cfe09, 0x94fdcceb, 0x5001e420, 0x24126ea1,
};

void launcher_free(struct launcher *launcher) {
    free(launcher->arena.residents);
    free(launcher->tuned);
}

bool launcher_test(struct launcher *launcher, unsigned variant, struct error *error) {
    struct backend *backend = launcher->backend;
    uint32_t found[LENGTH(ANSWERS)] = {0};
    struct test_call call = {variant,       "known_answers", VECTORS,      GIVEN,
                             LENGTH(GIVEN), found,           LENGTH(found)};
    return backend->test(backend, &call, error) &&
           (memcmp(found, ANSWERS, sizeof found) == 0 ||
            FAIL(error, STATUS_CHECK, "it failed Philox's known-answer test"));
}

struct compilation {
    struct launcher *launcher;
    unsigned variant;
    struct thread *thread;
    struct error error;
};

static void build_variant(void *argument) {
    struct compilation *build = argument;
    struct backend *backend = build->launcher->backend;
    if (!variant_exists(build->variant))
        error_set(&build->error, STATUS_FAILURE,
                  "a job needs the unlisted kernel variant %u, which is a "
                  "bug in chips; try another --kernel",
                  build->variant);
    else if (!backend->build)
        build->launcher->max_work_group[build->variant] = 1;
    else
        backend->build(backend, build->variant, &build->launcher->max_work_group[build->variant],
                       &build->error);
}

bool launcher_build(struct launcher *launcher, const bool is_needed[VARIANTS],
                    struct error *error) {
    struct backend *backend = launcher->backend;
    struct compilation *builds = NEW_ARRAY(struct compilation, VARIANTS);
    struct compilation *end = builds;
    bool built = !backend->start || backend->start(backend, error);
    for (unsigned variant = 0; built && variant < VARIANTS; variant++)
        if (is_needed[variant] && !launcher->max_work_group[variant]) {
            *end = (struct compilation){.launcher = launcher, .variant = variant};
            if (backend->traits.builds_in_turn)
                build_variant(end);
            else
                end->thread = thread_start(build_variant, end);
            end++;
        }

    for (struct compilation *build = builds; build < end; build++)
        thread_join(build->thread);
    for (struct compilation *build = builds; build < end; build++) {
        built = built &&
                (!build->error.message ||
                 FAIL(error, build->error.status, "%s", build->error.message)) &&
                (build->variant != VARIANT_CPU ||
                 backend->reserve(backend, BUFFER_SCRATCH,
                                  (size_t)backend->info.units * CPU_SCRATCH_BYTES, error));
        error_clear(&build->error);
    }
    free(builds);
    return built;
}

bool launcher_distrust(struct launcher *launcher) {
    memset(launcher->max_work_group, 0, sizeof launcher->max_work_group);
    return launcher->backend->distrust && launcher->backend->distrust(launcher->backend);
}

static bool find_resident(const struct arena *arena, const struct tables *tables, uint32_t *line) {
    for (size_t i = arena->count; i--;)
        if (digest_compare(&arena->residents[i].key, &tables->key) == 0) {
            *line = arena->residents[i].line;
            return true;
        }
    return false;
}

/* Gives room in the arena to each job's tables that lack one, and returns the bytes that are then
 * in use. */
static size_t allocate_all(struct arena *arena, const struct tables *const *tables, size_t count,
                           uint32_t *lines) {
    size_t used = arena->used_bytes;
    for (size_t i = 0; i < count; i++) {
        if (find_resident(arena, tables[i], &lines[i]))
            continue;
        RESERVE(arena->residents, arena->capacity, arena->count + 1);
        arena->residents[arena->count].key = tables[i]->key;
        arena->residents[arena->count++].line = lines[i] = (uint32_t)(used / LINE_BYTES);
        used += tables[i]->buffer.size;
    }
    return used;
}

static bool upload_tables(struct backend *backend, size_t at, const struct table_buffer *buffer,
                          struct error *error) {
    size_t done = 0;
    for (const struct borrowed_table *table = buffer->borrowed;
         table < buffer->borrowed + buffer->borrowed_count; table++) {
        if (!backend->upload(backend, BUFFER_ARENA, at + done, buffer->bytes + done,
                             table->offset - done, error) ||
            !backend->upload(backend, BUFFER_ARENA, at + table->offset, table->bytes, table->size,
                             error))
            return false;
        done = table->offset + table->size;
    }
    return done == buffer->size ||
           backend->upload(backend, BUFFER_ARENA, at + done, buffer->bytes + done,
                           buffer->size - done, error);
}

/* Uploads those of `tables` that are not in the arena yet, and sets `lines` to the offset of each.
 * The copies may still be queued when this returns, so the tables must last until the launch's
 * counters are read. */
static bool arena_admit(struct arena *arena, struct backend *backend,
                        const struct tables *const *tables, size_t count, uint32_t *lines,
                        struct error *error) {
    size_t needed = allocate_all(arena, tables, count, lines);
    bool admitted = true;
    if (needed > arena->buffer_bytes) {
        arena->count = arena->used_bytes = 0;
        needed = allocate_all(arena, tables, count, lines);
        uint64_t limit = backend->traits.largest_buffer;
        uint64_t least = limit && limit < LEAST_ARENA_BYTES ? limit : LEAST_ARENA_BYTES;
        needed = needed > least ? needed : least;
        arena->buffer_bytes = needed > arena->buffer_bytes ? needed : arena->buffer_bytes;
        admitted = backend->reserve(backend, BUFFER_ARENA, arena->buffer_bytes, error);
    }

    for (size_t i = 0; admitted && i < count; i++) {
        const struct table_buffer *buffer = &tables[i]->buffer;
        if ((size_t)lines[i] * LINE_BYTES != arena->used_bytes || !buffer->size)
            continue;
        admitted = upload_tables(backend, arena->used_bytes, buffer, error);
        arena->used_bytes += buffer->size;
    }
    return admitted;
}

/* The work-group size that a variant must have, or 0 if the tuner may choose. On a CPU, a
 * work-group is a loop on one core, and each size costs a compilation. */
static size_t fixed_work_group(const struct launcher *launcher, unsigned variant) {
    size_t limit = launcher->max_work_group[variant];
    size_t forced = launcher->forced_work_group;
    if (variant == VARIANT_CPU || (!forced && launcher->backend->traits.is_cpu))
        return 1;
    return forced < limit ? forced : limit;
}

static struct tuner *tuner_of(struct launcher *launcher, const struct kernel_call *call) {
    size_t at = 0;
    size_t kilobytes = call->local_bytes >> 10;
    while (at < launcher->tuned_count && (launcher->tuned[at].variant != call->variant ||
                                          launcher->tuned[at].local_kilobytes != kilobytes))
        at++;
    if (at == launcher->tuned_count) {
        RESERVE(launcher->tuned, launcher->tuned_capacity, at + 1);
        launcher->tuned[launcher->tuned_count++] = (struct tuned_call){
            call->variant, kilobytes, tuner_create(launcher->max_work_group[call->variant])};
    }
    return &launcher->tuned[at].tuner;
}

/* Gives a call its work-groups, and returns whether their size is a trial for the tuner. The speed
 * of a device that is not full says nothing about the size, so only calls that fill it are
 * trials. */
static bool size_call(struct launcher *launcher, struct plan *plan, struct planned_call *call,
                      bool may_tune) {
    size_t size = fixed_work_group(launcher, call->kernel.variant);
    size_t trial = 0;
    if (!size) {
        struct tuner *tuner = tuner_of(launcher, &call->kernel);
        if (may_tune && plan_fills_device(call, launcher->backend))
            trial = tuner_next_trial(tuner, call->job->key);
        size = trial ? trial : tuner_best(tuner);
    }
    plan_spread(plan, call, size, launcher->backend);
    return trial != 0;
}

static bool call_kernel(struct launcher *launcher, const struct planned_call *call, bool is_trial,
                        struct error *error) {
    double began = clock_now();
    bool played = launcher->backend->launch(launcher->backend, &call->kernel, error);
    double seconds = clock_now() - began;
    launcher->kernel_seconds += seconds;
    if (is_trial)
        launcher->trials += tuner_record(tuner_of(launcher, &call->kernel), call->kernel.work_group,
                                         call->games, seconds);
    return played;
}

/* The counters are zeroed by an upload, because Oclgrind reports a buffer that clEnqueueFillBuffer
 * has zeroed as uninitialised. */
static bool run_plan(struct launcher *launcher, struct plan *plan, uint64_t *counters,
                     bool may_tune, struct error *error) {
    struct backend *backend = launcher->backend;
    size_t task_bytes = (plan->count + 1) * sizeof *plan->tasks;
    size_t counter_bytes = plan->counters * sizeof *counters;
    bool is_trial[VARIANTS];
    for (unsigned variant = 0; variant < VARIANTS; variant++)
        is_trial[variant] =
            plan->calls[variant].job && size_call(launcher, plan, &plan->calls[variant], may_tune);

    bool played = backend->reserve(backend, BUFFER_TASKS, task_bytes, error) &&
                  backend->reserve(backend, BUFFER_COUNTERS, counter_bytes, error) &&
                  backend->upload(backend, BUFFER_TASKS, 0, plan->tasks, task_bytes, error) &&
                  backend->upload(backend, BUFFER_COUNTERS, 0, counters, counter_bytes, error);
    for (unsigned variant = 0; played && variant < VARIANTS; variant++)
        played = !plan->calls[variant].job ||
                 call_kernel(launcher, &plan->calls[variant], is_trial[variant], error);
    return played && backend->read(backend, BUFFER_COUNTERS, counters, counter_bytes, error);
}

static void collect_counts(const struct plan *plan, const uint64_t *counters,
                           struct game_chunk *chunks, const struct tables *const *tables) {
    for (size_t i = 0; i < plan->count; i++) {
        const struct task *task = &plan->tasks[i];
        const struct tables *own = tables[plan->chunk_of[i]];
        struct counts *counts = &chunks[plan->chunk_of[i]].counts;
        if (!counts->value)
            *counts = counts_create(own->counters, own->keys);
        tables_read(own, task, counters + task->out, counts);
    }
}

bool launcher_play(struct launcher *launcher, struct game_chunk *chunks,
                   const struct tables *const *tables, size_t count, bool may_tune,
                   struct error *error) {
    uint32_t *lines = NEW_ARRAY(uint32_t, count);
    bool played = arena_admit(&launcher->arena, launcher->backend, tables, count, lines, error);
    struct plan *plan = plan_create(chunks, tables, lines, count);
    uint64_t *counters = large_array(plan->counters, sizeof *counters);
    played = played && run_plan(launcher, plan, counters, may_tune, error);
    if (played)
        collect_counts(plan, counters, chunks, tables);
    free(counters);
    plan_destroy(plan);
    free(lines);
    return played;
}
