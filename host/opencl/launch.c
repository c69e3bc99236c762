#include "opencl/launch.h"

#include "base/clock.h"
#include "base/memory.h"
#include "opencl/arena.h"
#include "opencl/crash.h"
#include "opencl/tuner.h"

#include <math.h>

enum {
    CPU_ITEMS_PER_UNIT = 4, /* PoCL deals work-groups out in runs; with fewer, a core gets none. */
    GROUPS_PER_UNIT = 16,
    ARENA_TYPES = 5,          /* See kernels/arena.cl. */
    LEAST_QUADS_PER_ITEM = 8, /* Enough to pay for a work-group's set-up. */
};

static const double POLL_SECONDS = 50e-6;

struct launcher {
    const struct adapter *adapter;
    struct context context;
    size_t work_group;
    struct program programs[VARIANTS];
    struct tuner tuners[VARIANTS];
    struct digest tuned_on[VARIANTS]; /* The job. */
    double kernel_seconds;
    struct arena arena;
    struct buffer pieces, out, scratch;
};

struct launcher *launcher_create(const struct adapter *adapter, size_t work_group,
                                 struct error *error) {
    struct launcher *launcher = NEW(struct launcher);
    struct context *context = &launcher->context;
    launcher->adapter = adapter;
    launcher->work_group = work_group;
    context->device = adapter->handle;
    context->is_cpu = adapter->is_cpu;
    cl_int code;
    context->handle = clCreateContext(NULL, 1, &context->device, NULL, NULL, &code);
    if (opencl_ok(code, "clCreateContext", error)) {
        context->queue = clCreateCommandQueue(context->handle, context->device, 0, &code);
        if (opencl_ok(code, "clCreateCommandQueue", error))
            return launcher;
    }
    launcher_destroy(launcher);
    return NULL;
}

void launcher_destroy(struct launcher *launcher) {
    if (!launcher)
        return;
    if (launcher->context.queue) {
        clFinish(launcher->context.queue);
        clReleaseCommandQueue(launcher->context.queue);
    }
    for (unsigned variant = 0; variant < VARIANTS; variant++)
        program_release(&launcher->programs[variant]);
    arena_free(&launcher->arena);
    buffer_free(&launcher->pieces);
    buffer_free(&launcher->out);
    buffer_free(&launcher->scratch);
    if (launcher->context.handle)
        clReleaseContext(launcher->context.handle);
    free(launcher);
}

/* On a CPU, a work-group is a loop on one core, and each size costs a compilation. */
static struct tuner tuner_for(const struct launcher *launcher, unsigned variant) {
    size_t limit = launcher->programs[variant].max_work_group, wanted = launcher->work_group;
    if (variant & VARIANT_CPU || (!wanted && launcher->adapter->is_cpu))
        return tuner_fixed(1);
    return wanted ? tuner_fixed(wanted < limit ? wanted : limit) : tuner_create(limit);
}

static bool prepare_program(struct launcher *launcher, unsigned variant, struct error *error) {
    if (launcher->programs[variant].handle)
        return true;
    struct crash_note *note =
        crash_begin(&launcher->adapter->info, variant == VARIANT_CPU ? "cpu" : "gpu");
    bool built = program_build(&launcher->programs[variant], &launcher->context, variant, error);
    crash_end(note);
    if (!built)
        return false;
    launcher->tuners[variant] = tuner_for(launcher, variant);
    return variant != VARIANT_CPU ||
           buffer_reserve(&launcher->scratch, &launcher->context,
                          (size_t)launcher->adapter->info.units * CPU_SCRATCH_BYTES, error);
}

/* GPU drivers spin a core while they are waited for, so they are polled. CPU drivers sleep, or lend
 * the waiting thread to the kernel. */
static bool await_kernel(const struct launcher *launcher, cl_event event, struct error *error) {
    cl_int status = CL_QUEUED;
    bool is_sound = OPENCL(error, clFlush, launcher->context.queue);
    while (is_sound && !launcher->adapter->is_cpu && status > CL_COMPLETE) {
        clock_sleep(POLL_SECONDS);
        is_sound = OPENCL(error, clGetEventInfo, event, CL_EVENT_COMMAND_EXECUTION_STATUS,
                          sizeof status, &status, NULL) &&
                   (status >= CL_COMPLETE || opencl_ok(status, "the launch", error));
    }
    is_sound = is_sound && OPENCL(error, clWaitForEvents, 1, &event);
    clReleaseEvent(event);
    return is_sound;
}

/* The pieces of one variant, which follow each other. */
struct kernel_call {
    uint32_t first, end;
    uint32_t groups;
    size_t work_group;
    size_t local_bytes;
    double games;
    const struct job *job; /* The first piece's. */
    unsigned shapes;
};

struct plan {
    struct kernel_call calls[VARIANTS];
    struct piece *pieces; /* With a spare one after the last. */
    size_t *part_of;
    uint32_t count, counters;
};

static void add_piece(struct plan *plan, const struct launcher *launcher, const struct part *part,
                      const struct pass *pass, uint32_t line) {
    struct kernel_call *call = &plan->calls[pass->variant];
    struct piece *piece = &plan->pieces[plan->count++];
    uint64_t games = range_games(part->range),
             useful = games / (call->work_group * QUAD * LEAST_QUADS_PER_ITEM) + 1;
    *piece = pass->piece;
    piece->seed = part->job->stream.seed;
    piece->purpose = part->job->stream.purpose;
    piece->first = part->range.first;
    piece->games = (uint32_t)games;
    piece->tables = line;
    piece->out = plan->counters;
    piece->first_group = call->groups;
    piece->groups = (uint32_t)fmin((double)useful, launcher->adapter->info.units * GROUPS_PER_UNIT);
    plan->counters += piece->counters * piece->copies;
    call->end = plan->count;
    call->groups += piece->groups;
    call->games += (double)games;
    call->job = call->job ? call->job : part->job;
    call->shapes |= pass->shapes;
    size_t local_bytes = piece->local_counters * sizeof(uint32_t) + pass->local_table_bytes;
    call->local_bytes = local_bytes > call->local_bytes ? local_bytes : call->local_bytes;
}

static bool make_plan(struct plan *plan, struct launcher *launcher, const struct part *parts,
                      const struct tables *const *tables, size_t count, struct error *error) {
    uint32_t *lines = NEW_ARRAY(uint32_t, count);
    size_t pieces = 1;
    for (size_t i = 0; i < count; i++)
        pieces += tables[i]->pass_count;
    plan->pieces = NEW_ARRAY(struct piece, pieces);
    plan->part_of = NEW_ARRAY(size_t, pieces);
    bool is_sound = arena_admit(&launcher->arena, &launcher->context, tables, count, lines, error);
    for (unsigned variant = 0; is_sound && variant < VARIANTS; variant++) {
        plan->calls[variant].first = plan->calls[variant].end = plan->count;
        for (size_t i = 0; is_sound && i < count; i++)
            for (const struct pass *pass = tables[i]->passes;
                 is_sound && pass < tables[i]->passes + tables[i]->pass_count; pass++) {
                if (pass->variant != variant ||
                    !(is_sound = prepare_program(launcher, variant, error)))
                    continue;
                plan->calls[variant].work_group = tuner_size(&launcher->tuners[variant]);
                plan->part_of[plan->count] = i;
                add_piece(plan, launcher, &parts[i], pass, lines[i]);
            }
    }
    free(lines);
    return is_sound;
}

static bool set_arguments(const struct launcher *launcher, unsigned variant,
                          const struct kernel_call *call, struct error *error) {
    cl_kernel kernel = launcher->programs[variant].play;
    cl_uint at = 0;
    for (; at < ARENA_TYPES; at++)
        if (!OPENCL_ARGUMENT(error, kernel, at, launcher->arena.buffer.handle))
            return false;
    if (!OPENCL_ARGUMENT(error, kernel, at, launcher->pieces.handle) ||
        !OPENCL_ARGUMENT(error, kernel, at + 1, call->first) ||
        !OPENCL_ARGUMENT(error, kernel, at + 2, call->end) ||
        !OPENCL_ARGUMENT(error, kernel, at + 3, launcher->out.handle))
        return false;
    if (variant == VARIANT_CPU)
        return OPENCL_ARGUMENT(error, kernel, at + 4, launcher->scratch.handle) &&
               OPENCL_ARGUMENT(error, kernel, at + 5, launcher->adapter->info.units);
    return OPENCL(error, clSetKernelArg, kernel, at + 4, call->local_bytes + sizeof(uint32_t),
                  NULL);
}

static bool call_kernel(struct launcher *launcher, unsigned variant, const struct kernel_call *call,
                        struct error *error) {
    size_t groups = variant == VARIANT_CPU
                        ? (size_t)launcher->adapter->info.units * CPU_ITEMS_PER_UNIT
                        : call->groups;
    size_t items = groups * call->work_group;
    struct crash_note *note =
        crash_begin(&launcher->adapter->info, SHAPE_NAMES[highest_bit(call->shapes)]);
    double began = clock_now();
    cl_event event;
    bool played = set_arguments(launcher, variant, call, error) &&
                  OPENCL(error, clEnqueueNDRangeKernel, launcher->context.queue,
                         launcher->programs[variant].play, 1, NULL, &items, &call->work_group, 0,
                         NULL, &event) &&
                  await_kernel(launcher, event, error);
    crash_end(note);
    launcher->kernel_seconds += clock_now() - began;
    if (digest_compare(&launcher->tuned_on[variant], &call->job->key) != 0)
        tuner_begin_job(&launcher->tuners[variant]);
    launcher->tuned_on[variant] = call->job->key;
    tuner_record(&launcher->tuners[variant], call->work_group, call->games, clock_now() - began);
    return played;
}

/* The counters are zeroed by a write: Oclgrind takes what clEnqueueFillBuffer leaves for
 * uninitialised. */
static bool run_plan(struct launcher *launcher, const struct plan *plan, uint64_t *counters,
                     struct error *error) {
    const struct context *context = &launcher->context;
    size_t piece_bytes = (plan->count + 1) * sizeof *plan->pieces,
           out_bytes = plan->counters * sizeof *counters;
    bool played = buffer_reserve(&launcher->pieces, context, piece_bytes, error) &&
                  buffer_reserve(&launcher->out, context, out_bytes, error) &&
                  OPENCL(error, clEnqueueWriteBuffer, context->queue, launcher->pieces.handle,
                         CL_FALSE, 0, piece_bytes, plan->pieces, 0, NULL, NULL) &&
                  OPENCL(error, clEnqueueWriteBuffer, context->queue, launcher->out.handle,
                         CL_FALSE, 0, out_bytes, counters, 0, NULL, NULL);
    for (unsigned variant = 0; played && variant < VARIANTS; variant++)
        played = !plan->calls[variant].job ||
                 call_kernel(launcher, variant, &plan->calls[variant], error);
    return played && OPENCL(error, clEnqueueReadBuffer, context->queue, launcher->out.handle,
                            CL_TRUE, 0, out_bytes, counters, 0, NULL, NULL);
}

bool launcher_play(struct launcher *launcher, struct part *parts,
                   const struct tables *const *tables, size_t count, struct error *error) {
    struct plan plan = {0};
    bool played = make_plan(&plan, launcher, parts, tables, count, error);
    uint64_t *counters = NEW_ARRAY(uint64_t, plan.counters);
    played = played && (!plan.count || run_plan(launcher, &plan, counters, error));
    if (!played)
        clFinish(launcher->context.queue); /* Writes may still be reading the host's memory. */
    for (size_t i = 0; played && i < plan.count; i++) {
        const struct piece *piece = &plan.pieces[i];
        struct counts *counts = &parts[plan.part_of[i]].counts;
        if (!counts->value)
            *counts = counts_create(tables[plan.part_of[i]]->counters);
        for (size_t copy = 0; copy < piece->copies; copy++)
            tables_read(tables[plan.part_of[i]], piece,
                        counters + piece->out + copy * piece->counters, counts);
    }
    free(counters);
    free(plan.pieces);
    free(plan.part_of);
    return played;
}

double launcher_kernel_seconds(const struct launcher *launcher) {
    return launcher->kernel_seconds;
}

bool launcher_probe(struct launcher *launcher, bool is_for_cpu, uint64_t seed, size_t items,
                    uint32_t *sums, struct error *error) {
    unsigned variant = is_for_cpu ? VARIANT_CPU : VARIANT_TWO_D6 | VARIANT_LOCAL_TABLES;
    return prepare_program(launcher, variant, error) &&
           program_probe(&launcher->programs[variant], &launcher->context, seed, items,
                         launcher->adapter->is_cpu, sums, error);
}
