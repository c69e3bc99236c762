#include "engine/opencl/backend.h"

#include "base/memory.h"
#include "base/os.h"
#include "base/system.h"
#include "engine/opencl/cache_folder.h"
#include "engine/opencl/crash.h"
#include "engine/opencl/program.h"
#include "engine/sim/backend.h"

enum { ARENA_TYPES = 5 }; /* The arena is passed once for each type in kernels/arena.cl. */

static const double POLL_SECONDS = 50e-6;

struct buffer {
    cl_mem handle;
    size_t size;
    void *memory; /* The buffer's memory if the host allocated it, and otherwise NULL. */
};

struct opencl_backend {
    struct backend backend;
    struct adapter adapter;
    cl_context context;
    cl_command_queue queue;
    bool distrusts_binaries;
    char *cache_advice;
    struct program programs[VARIANTS];
    cl_kernel play[VARIANTS];
    struct buffer buffers[BUFFERS];
};

/* Returns `succeeded`. After a failure it first waits for the queue, since uploads may still be
 * reading memory that the caller is about to free. */
static bool settle(const struct opencl_backend *self, bool succeeded) {
    if (!succeeded)
        clFinish(self->queue);
    return succeeded;
}

static bool start(struct backend *backend, struct error *error) {
    struct opencl_backend *self = (struct opencl_backend *)backend;
    cl_int code;
    if (self->queue)
        return true;
    struct crash_marker *marker = crash_begin(&backend->info, "first", self->cache_advice);
    self->context = clCreateContext(NULL, 1, &self->adapter.handle, NULL, NULL, &code);
    crash_end(marker);
    if (!opencl_ok(code, "clCreateContext", error))
        return false;
    self->queue = clCreateCommandQueue(self->context, self->adapter.handle, 0, &code);
    return opencl_ok(code, "clCreateCommandQueue", error);
}

static cl_kernel find_kernel(cl_program program, const char *name, struct error *error) {
    cl_int code;
    cl_kernel kernel = clCreateKernel(program, name, &code);
    return opencl_ok(code, "clCreateKernel", error) ? kernel : NULL;
}

static bool build(struct backend *backend, unsigned variant, size_t *max_work_group,
                  struct error *error) {
    struct opencl_backend *self = (struct opencl_backend *)backend;
    struct crash_marker *marker =
        crash_begin(&backend->info, variant == VARIANT_CPU ? "cpu" : "gpu", self->cache_advice);
    struct program *program = &self->programs[variant];
    bool built = program_build(program, &self->adapter, self->context, variant,
                               !self->distrusts_binaries, error) &&
                 (self->play[variant] = find_kernel(program->handle, "play", error)) &&
                 OPENCL(error, clGetKernelWorkGroupInfo, self->play[variant], self->adapter.handle,
                        CL_KERNEL_WORK_GROUP_SIZE, sizeof *max_work_group, max_work_group, NULL);
    crash_end(marker);
    return built;
}

static void keep(struct backend *backend, unsigned variant) {
    program_keep(&((struct opencl_backend *)backend)->programs[variant]);
}

static bool distrust(struct backend *backend) {
    struct opencl_backend *self = (struct opencl_backend *)backend;
    bool had_binary = false;
    self->distrusts_binaries = true;
    for (unsigned variant = 0; variant < VARIANTS; variant++) {
        had_binary |= self->programs[variant].is_from_binary;
        if (self->play[variant])
            clReleaseKernel(self->play[variant]);
        if (self->programs[variant].handle)
            clReleaseProgram(self->programs[variant].handle);
        self->play[variant] = NULL;
        self->programs[variant] = (struct program){0};
    }
    return had_binary;
}

/* `flags` says how `memory` is used, and is 0 if that is NULL. Returns NULL on failure. */
static cl_mem create_buffer(const struct opencl_backend *self, cl_mem_flags flags, size_t size,
                            const void *memory, struct error *error) {
    cl_int code;
    cl_mem buffer =
        clCreateBuffer(self->context, CL_MEM_READ_WRITE | flags, size, (void *)memory, &code);
    return opencl_ok(code, "clCreateBuffer", error) ? buffer : NULL;
}

static void free_buffer(struct buffer *buffer) {
    if (buffer->handle)
        clReleaseMemObject(buffer->handle);
    pages_free(buffer->memory);
    *buffer = (struct buffer){0};
}

static bool reserve_buffer(struct backend *backend, enum buffer_id id, size_t size,
                           struct error *error) {
    struct opencl_backend *self = (struct opencl_backend *)backend;
    struct buffer *buffer = &self->buffers[id];
    if (size <= buffer->size)
        return true;
    free_buffer(buffer);
    buffer->memory = backend->traits.is_cpu ? pages_allocate(size) : NULL;
    buffer->handle =
        create_buffer(self, buffer->memory ? CL_MEM_USE_HOST_PTR : 0, size, buffer->memory, error);
    buffer->size = buffer->handle ? size : 0;
    return settle(self, buffer->handle != NULL);
}

static bool upload(struct backend *backend, enum buffer_id id, size_t offset, const void *data,
                   size_t size, struct error *error) {
    const struct opencl_backend *self = (struct opencl_backend *)backend;
    return settle(self, OPENCL(error, clEnqueueWriteBuffer, self->queue, self->buffers[id].handle,
                               CL_FALSE, offset, size, data, 0, NULL, NULL));
}

static bool read_buffer(struct backend *backend, enum buffer_id id, void *data, size_t size,
                        struct error *error) {
    const struct opencl_backend *self = (struct opencl_backend *)backend;
    return settle(self, OPENCL(error, clEnqueueReadBuffer, self->queue, self->buffers[id].handle,
                               CL_TRUE, 0, size, data, 0, NULL, NULL));
}

static bool set_arguments(const struct opencl_backend *self, const struct kernel_call *call,
                          struct error *error) {
    cl_kernel kernel = self->play[call->variant];
    const struct buffer *buffers = self->buffers;
    cl_uint at = 0;
    for (; at < ARENA_TYPES; at++)
        if (!OPENCL_ARGUMENT(error, kernel, at, buffers[BUFFER_ARENA].handle))
            return false;
    if (!OPENCL_ARGUMENT(error, kernel, at, buffers[BUFFER_TASKS].handle) ||
        !OPENCL_ARGUMENT(error, kernel, at + 1, call->first_task) ||
        !OPENCL_ARGUMENT(error, kernel, at + 2, call->end_task) ||
        !OPENCL_ARGUMENT(error, kernel, at + 3, buffers[BUFFER_COUNTERS].handle))
        return false;
    if (call->variant == VARIANT_CPU)
        return OPENCL_ARGUMENT(error, kernel, at + 4, buffers[BUFFER_SCRATCH].handle) &&
               OPENCL_ARGUMENT(error, kernel, at + 5, self->backend.info.units);
    /* OpenCL refuses local memory of no size. */
    return OPENCL(error, clSetKernelArg, kernel, at + 4, call->local_bytes + sizeof(uint32_t),
                  NULL);
}

/* GPU drivers busy-wait in a blocking call, so they are polled instead. CPU drivers sleep, or use
 * the waiting thread to run the kernel. */
static bool await_kernel(const struct opencl_backend *self, cl_event event, struct error *error) {
    cl_int status = CL_QUEUED;
    bool is_sound = OPENCL(error, clFlush, self->queue);
    while (is_sound && !self->backend.traits.is_cpu && status > CL_COMPLETE) {
        os_sleep(POLL_SECONDS);
        is_sound = OPENCL(error, clGetEventInfo, event, CL_EVENT_COMMAND_EXECUTION_STATUS,
                          sizeof status, &status, NULL) &&
                   (status >= CL_COMPLETE || opencl_ok(status, "the launch", error));
    }
    is_sound = is_sound && OPENCL(error, clWaitForEvents, 1, &event);
    clReleaseEvent(event);
    return is_sound;
}

static bool launch(struct backend *backend, const struct kernel_call *call, struct error *error) {
    const struct opencl_backend *self = (struct opencl_backend *)backend;
    struct crash_marker *marker =
        crash_begin(&backend->info, KERNEL_NAMES[call->kernel_kind], self->cache_advice);
    size_t items = call->groups * call->work_group;
    cl_event event;
    bool played = set_arguments(self, call, error) &&
                  OPENCL(error, clEnqueueNDRangeKernel, self->queue, self->play[call->variant], 1,
                         NULL, &items, &call->work_group, 0, NULL, &event) &&
                  await_kernel(self, event, error);
    crash_end(marker);
    return settle(self, played);
}

/* A CPU driver compiles again for each work-group size, so it is not left to choose one. */
static bool test(struct backend *backend, const struct test_call *call, struct error *error) {
    const struct opencl_backend *self = (struct opencl_backend *)backend;
    size_t answer_bytes = call->answer_count * sizeof *call->answers;
    size_t one = 1;
    struct crash_marker *marker = crash_begin(
        &backend->info, call->variant == VARIANT_CPU ? "cpu" : "gpu", self->cache_advice);
    cl_kernel kernel = find_kernel(self->programs[call->variant].handle, call->kernel, error);
    cl_mem given = kernel
                       ? create_buffer(self, CL_MEM_COPY_HOST_PTR,
                                       call->given_count * sizeof *call->given, call->given, error)
                       : NULL;
    cl_mem answers = given ? create_buffer(self, 0, answer_bytes, NULL, error) : NULL;
    bool ran = answers && OPENCL_ARGUMENT(error, kernel, 0, given) &&
               OPENCL_ARGUMENT(error, kernel, 1, answers) &&
               OPENCL(error, clEnqueueNDRangeKernel, self->queue, kernel, 1, NULL, &call->items,
                      backend->traits.is_cpu ? &one : NULL, 0, NULL, NULL) &&
               OPENCL(error, clEnqueueReadBuffer, self->queue, answers, CL_TRUE, 0, answer_bytes,
                      call->answers, 0, NULL, NULL);
    if (given)
        clReleaseMemObject(given);
    if (answers)
        clReleaseMemObject(answers);
    if (kernel)
        clReleaseKernel(kernel);
    crash_end(marker);
    return ran;
}

static void destroy(struct backend *backend) {
    struct opencl_backend *self = (struct opencl_backend *)backend;
    if (self->queue) {
        clFinish(self->queue);
        clReleaseCommandQueue(self->queue);
    }
    distrust(backend);
    for (size_t i = 0; i < BUFFERS; i++)
        free_buffer(&self->buffers[i]);
    if (self->context)
        clReleaseContext(self->context);
    free(self->cache_advice);
    free(backend->defect);
    free(self);
}

void opencl_list(struct backends *list) {
    struct adapters found = adapters_find();
    for (size_t i = 0; i < found.count; i++) {
        const struct adapter *adapter = &found.item[i];
        struct opencl_backend *self = NEW(struct opencl_backend);
        self->adapter = *adapter;
        self->cache_advice = cache_folder_advice(&adapter->info);
        self->backend = (struct backend){
            adapter->info,  adapter->traits, adapter->defect, start,       build, keep,   distrust,
            reserve_buffer, upload,          launch,          read_buffer, test,  destroy};
        backends_add(list, &self->backend);
    }
    list->hint = found.hint;
    free(found.item);
}

struct digest opencl_source_digest(void) {
    struct bytes sources = {0};
    bytes_put_text(&sources, CPU_SOURCE);
    bytes_put_text(&sources, GPU_SOURCE);
    return digest_of_bytes(&sources);
}
