#include "opencl/launch.h"

#include "base/clock.h"
#include "base/memory.h"
#include "opencl/tuner.h"

#include <string.h>

enum {
    CPU_ITEMS_PER_UNIT = 4, /* PoCL deals work-groups out in runs; with fewer, a core gets none. */
    GROUPS_PER_UNIT = 16,
    LEAST_QUADS_PER_ITEM = 8, /* Enough to pay for a work-group's set-up. */
};

static const double POLL_SECONDS = 50e-6;

struct launcher {
    const struct adapter *device;
    struct context context;
    size_t work_group;
    struct program programs[VARIANTS];
    struct tuner tuners[VARIANTS];
    cl_mem scratch;
    cl_mem tables;
    struct digest uploaded;
    cl_mem out;
    uint64_t *host; /* A copy of `out`. */
    size_t capacity;
};

struct launcher *launcher_create(const struct adapter *device, size_t work_group,
                                 struct error *error) {
    struct launcher *launcher = NEW(struct launcher);
    struct context *context = &launcher->context;
    launcher->device = device;
    launcher->work_group = work_group;
    context->device = device->handle;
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
    opencl_release(launcher->scratch);
    opencl_release(launcher->tables);
    opencl_release(launcher->out);
    free(launcher->host);
    if (launcher->context.handle)
        clReleaseContext(launcher->context.handle);
    free(launcher);
}

/* On a CPU, a work-group is a loop on one core, and each size costs a compilation. */
static struct tuner tuner_for(const struct launcher *launcher, unsigned variant) {
    size_t limit = launcher->programs[variant].max_work_group, wanted = launcher->work_group;
    if (variant & VARIANT_CPU || (!wanted && launcher->device->is_cpu))
        return tuner_fixed(1);
    return wanted ? tuner_fixed(wanted < limit ? wanted : limit) : tuner_create(limit);
}

static bool prepare_program(struct launcher *launcher, unsigned variant, struct error *error) {
    if (launcher->programs[variant].handle)
        return true;
    if (!program_build(&launcher->programs[variant], &launcher->context, variant, error))
        return false;
    launcher->tuners[variant] = tuner_for(launcher, variant);
    if (!(variant & VARIANT_CPU) || launcher->scratch)
        return true;
    launcher->scratch =
        opencl_buffer(launcher->context.handle,
                      (size_t)launcher->device->info.units * CPU_SCRATCH_BYTES, NULL, error);
    return launcher->scratch != NULL;
}

static bool prepare_output(struct launcher *launcher, size_t size, struct error *error) {
    if (size > launcher->capacity) {
        opencl_release(launcher->out);
        free(launcher->host);
        launcher->host = allocate(size, 1);
        launcher->out = opencl_buffer(launcher->context.handle, size, NULL, error);
        launcher->capacity = size;
    }
    /* Not clEnqueueFillBuffer: Oclgrind takes what that writes for uninitialised. */
    memset(launcher->host, 0, size);
    return launcher->out && OPENCL(error, clEnqueueWriteBuffer, launcher->context.queue,
                                   launcher->out, CL_FALSE, 0, size, launcher->host, 0, NULL, NULL);
}

static size_t count_work_groups(const struct launcher *launcher, const struct plan *plan,
                                uint64_t games, size_t work_group) {
    if (plan->variant & VARIANT_CPU)
        return (size_t)launcher->device->info.units * CPU_ITEMS_PER_UNIT;
    size_t most = (size_t)launcher->device->info.units * GROUPS_PER_UNIT;
    size_t useful = games / (work_group * QUAD * LEAST_QUADS_PER_ITEM) + 1;
    return useful < most ? useful : most;
}

static bool set_arguments(struct launcher *launcher, const struct plan *plan, cl_kernel kernel,
                          struct stream stream, struct range range, struct error *error) {
    if (digest_compare(&launcher->uploaded, &plan->tables->digest) != 0) {
        opencl_release(launcher->tables);
        launcher->tables =
            opencl_buffer(launcher->context.handle, plan->tables->size, plan->tables->image, error);
        launcher->uploaded = plan->tables->digest;
    }
    cl_mem tables = launcher->tables;
    uint32_t count = (uint32_t)(range.end - range.first);
    return tables && OPENCL_ARGUMENT(error, kernel, 0, tables) &&
           OPENCL_ARGUMENT(error, kernel, 1, launcher->out) &&
           OPENCL_ARGUMENT(error, kernel, 2, plan->copies) &&
           OPENCL_ARGUMENT(error, kernel, 3, stream.seed) &&
           OPENCL_ARGUMENT(error, kernel, 4, stream.purpose) &&
           OPENCL_ARGUMENT(error, kernel, 5, range.first) &&
           OPENCL_ARGUMENT(error, kernel, 6, count) &&
           (plan->variant & VARIANT_CPU
                ? OPENCL_ARGUMENT(error, kernel, 7, launcher->scratch)
                : OPENCL(error, clSetKernelArg, kernel, 7, plan->local_bytes, NULL));
}

/* GPU drivers spin a core while they are waited for, so they are polled. CPU drivers sleep, or lend
 * the waiting thread to the kernel. */
static bool await_kernel(const struct launcher *launcher, cl_event event, struct error *error) {
    cl_int status = CL_QUEUED;
    bool is_sound = OPENCL(error, clFlush, launcher->context.queue);
    while (is_sound && !launcher->device->is_cpu && status > CL_COMPLETE) {
        clock_sleep(POLL_SECONDS);
        is_sound = OPENCL(error, clGetEventInfo, event, CL_EVENT_COMMAND_EXECUTION_STATUS,
                          sizeof status, &status, NULL) &&
                   (status >= CL_COMPLETE || opencl_ok(status, "the launch", error));
    }
    is_sound = is_sound && OPENCL(error, clWaitForEvents, 1, &event);
    clReleaseEvent(event);
    return is_sound;
}

/* The CPU shape also tallies the steps of games that are over. */
static bool is_counted(const struct tables *tables, size_t counter) {
    if (counter < tables->layout.first_tally)
        return true;
    size_t key = (counter - tables->layout.first_tally) / 2;
    size_t node = tables->layout.credit == CREDIT_MOVE ? tables->graph->next[key] : key;
    return node >= tables->layout.outcomes;
}

bool launcher_play(struct launcher *launcher, const struct plan *plan, struct stream stream,
                   struct range range, struct counts *counts, struct error *error) {
    if (!prepare_program(launcher, plan->variant, error))
        return false;
    size_t work_group = tuner_size(&launcher->tuners[plan->variant]);
    size_t items =
        count_work_groups(launcher, plan, range.end - range.first, work_group) * work_group;
    cl_kernel kernel = launcher->programs[plan->variant].play;
    cl_command_queue queue = launcher->context.queue;
    cl_event event;
    if (!prepare_output(launcher, plan->out_size, error) ||
        !set_arguments(launcher, plan, kernel, stream, range, error) ||
        !OPENCL(error, clEnqueueNDRangeKernel, queue, kernel, 1, NULL, &items, &work_group, 0, NULL,
                &event) ||
        !await_kernel(launcher, event, error) ||
        !OPENCL(error, clEnqueueReadBuffer, queue, launcher->out, CL_TRUE, 0, plan->out_size,
                launcher->host, 0, NULL, NULL))
        return false;

    const uint64_t *copy = launcher->host + plan->out_offset / sizeof *copy;
    *counts = counts_create(plan->tables->layout.counters);
    for (uint32_t left = plan->copies; left--; copy += counts->size)
        for (size_t i = 0; i < counts->size; i++)
            if (copy[i] && is_counted(plan->tables, i))
                counts->value[i] += copy[i];
    return true;
}

void launcher_begin_job(struct launcher *launcher, const struct plan *plan) {
    tuner_begin_job(&launcher->tuners[plan->variant]);
}

void launcher_record(struct launcher *launcher, const struct plan *plan, uint64_t games,
                     double seconds) {
    struct tuner *tuner = &launcher->tuners[plan->variant];
    tuner_record(tuner, tuner_size(tuner), (double)games, seconds);
}

bool launcher_probe(struct launcher *launcher, enum shape shape, uint64_t seed, size_t items,
                    uint32_t *sums, struct error *error) {
    bool is_cpu = launcher->device->is_cpu;
    unsigned variant = shape == SHAPE_CPU || (is_cpu && shape == SHAPE_AUTO)
                           ? VARIANT_CPU | VARIANT_NARROW
                           : VARIANT_TWO_D6 | VARIANT_LOCAL_TABLE | VARIANT_NARROW;
    return prepare_program(launcher, variant, error) &&
           program_probe(&launcher->programs[variant], &launcher->context, seed, items, is_cpu,
                         sums, error);
}
