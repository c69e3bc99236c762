/* Plays for the mock driver's GPUs, on PoCL. Buffers and events are PoCL's own. Every other object
 * is wrapped, so that the calls on it come here. */
#include "mock_driver.h"

#include "layout.h"

#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { TASKS_ARGUMENT = 5, LOCAL_ARGUMENT = 9 };

struct wrapper {
    const cl_icd_dispatch *dispatch;
    const struct gpu *gpu;
    cl_device_id pocl;
    void *real;

    /* A program's. Its binary is just its source. */
    char *source;
    bool is_binary;
    unsigned number;

    /* A kernel's. */
    bool plays;
    cl_mem tasks;
    cl_uint task_range[2];
    size_t local_bytes;
};

#define WRAPPER(object) ((struct wrapper *)(object))

static void *wrap(const void *parent, void *real) {
    struct wrapper *wrapper = real ? malloc(sizeof *wrapper) : NULL;
    if (wrapper) {
        *wrapper = *(const struct wrapper *)parent;
        wrapper->real = real;
    }
    return wrapper;
}

static cl_int unwrap(void *wrapper, cl_int code) {
    free(wrapper);
    return code;
}

__attribute__((format(printf, 1, 2))) static void log_line(const char *format, ...) {
    const char *path = getenv("CHIPS_MOCK_LOG");
    FILE *file = path ? fopen(path, "ae") : NULL;
    va_list arguments;
    va_start(arguments, format);
    if (file) {
        // The analyzer loses track of va_start when it is given several files at once.
        vfprintf(file, format, arguments); // NOLINT(clang-analyzer-valist.Uninitialized)
        fclose(file);
    }
    va_end(arguments);
}

static cl_int release_context(cl_context context) {
    return unwrap(context, clReleaseContext(WRAPPER(context)->real));
}

static cl_command_queue create_queue(cl_context context, cl_device_id device,
                                     cl_command_queue_properties properties, cl_int *code) {
    (void)device;
    return wrap(context, clCreateCommandQueue(WRAPPER(context)->real, WRAPPER(context)->pocl,
                                              properties, code));
}

static cl_int release_queue(cl_command_queue queue) {
    return unwrap(queue, clReleaseCommandQueue(WRAPPER(queue)->real));
}

static cl_int finish(cl_command_queue queue) {
    return clFinish(WRAPPER(queue)->real);
}

static cl_mem create_buffer(cl_context context, cl_mem_flags flags, size_t size, void *memory,
                            cl_int *code) {
    if (size > largest_buffer(WRAPPER(context)->gpu)) {
        *code = CL_INVALID_BUFFER_SIZE;
        return NULL;
    }
    return clCreateBuffer(WRAPPER(context)->real, flags, size, memory, code);
}

static cl_int write_buffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks, size_t offset,
                           size_t size, const void *from, cl_uint waits, const cl_event *wait_list,
                           cl_event *event) {
    return clEnqueueWriteBuffer(WRAPPER(queue)->real, buffer, blocks, offset, size, from, waits,
                                wait_list, event);
}

static cl_int read_buffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks, size_t offset,
                          size_t size, void *to, cl_uint waits, const cl_event *wait_list,
                          cl_event *event) {
    return clEnqueueReadBuffer(WRAPPER(queue)->real, buffer, blocks, offset, size, to, waits,
                               wait_list, event);
}

/* Makes a program count down instead of up. */
static void spoil(char *source) {
    for (char *at = source; (at = strstr(at, "atomic_inc")); at++) {
        at[strlen("atomic_")] = 'd';
        at[strlen("atomic_d")] = 'e';
    }
}

static cl_program create_program(cl_context context, cl_uint count, const char **sources,
                                 const size_t *lengths, cl_int *code) {
    static atomic_uint programs;
    char *source = strdup(*sources);
    if (is_kind(WRAPPER(context)->gpu, "wrong"))
        spoil(source);
    struct wrapper *program =
        wrap(context, clCreateProgramWithSource(WRAPPER(context)->real, count,
                                                (const char **)&source, lengths, code));
    program->source = source;
    program->number = programs++;
    return (cl_program)program;
}

static bool meets_two_more_builds(void) {
    static atomic_int begun;
    begun++;
    for (int wait = 0; begun < 3 && wait < 6000; wait++)
        usleep(10000);
    return begun >= 3;
}

static cl_program load_program(cl_context context, cl_uint count, const cl_device_id *devices,
                               const size_t *sizes, const unsigned char **binaries,
                               cl_int *statuses, cl_int *code) {
    (void)devices, (void)sizes, (void)statuses;
    cl_program program = create_program(context, count, (const char **)binaries, NULL, code);
    WRAPPER(program)->is_binary = true;
    return program;
}

static cl_int build_program(cl_program handle, cl_uint count, const cl_device_id *devices,
                            const char *options, void (*notify)(cl_program, void *), void *data) {
    const struct wrapper *program = WRAPPER(handle);
    (void)devices;
    log_line("build %s %s\n", program->gpu->kind, program->is_binary ? "binary" : "source");
    if (is_kind(program->gpu, "old") || is_kind(program->gpu, "broken") ||
        (is_kind(program->gpu, "patient") && !meets_two_more_builds()))
        return CL_BUILD_PROGRAM_FAILURE;
    if (is_kind(program->gpu, "slow") && !program->is_binary)
        sleep(600);
    return clBuildProgram(program->real, count, &program->pocl, options, notify, data);
}

static cl_int build_info(cl_program program, cl_device_id device, cl_program_build_info what,
                         size_t room, void *out, size_t *needed) {
    (void)program, (void)device, (void)what;
    return answer("\n", sizeof "\n", room, out, needed);
}

static cl_int program_info(cl_program program, cl_program_info what, size_t room, void *out,
                           size_t *needed) {
    size_t size = strlen(WRAPPER(program)->source) + 1;
    if (is_kind(WRAPPER(program)->gpu, "garbling"))
        spoil(WRAPPER(program)->source);
    return what == CL_PROGRAM_BINARY_SIZES ? answer(&size, sizeof size, room, out, needed)
           : what == CL_PROGRAM_BINARIES
               ? answer(WRAPPER(program)->source, size, size, *(void **)out, NULL)
               : CL_INVALID_VALUE;
}

static cl_int release_program(cl_program program) {
    free(WRAPPER(program)->source);
    return unwrap(program, clReleaseProgram(WRAPPER(program)->real));
}

static cl_kernel create_kernel(cl_program program, const char *name, cl_int *code) {
    struct wrapper *kernel = wrap(program, clCreateKernel(WRAPPER(program)->real, name, code));
    kernel->plays = strcmp(name, "play") == 0;
    return (cl_kernel)kernel;
}

static cl_int release_kernel(cl_kernel kernel) {
    return unwrap(kernel, clReleaseKernel(WRAPPER(kernel)->real));
}

static cl_int work_group_info(cl_kernel kernel, cl_device_id device, cl_kernel_work_group_info what,
                              size_t room, void *out, size_t *needed) {
    (void)device, (void)what;
    return answer(&(size_t){max_work_group(WRAPPER(kernel)->gpu)}, sizeof(size_t), room, out,
                  needed);
}

static cl_int set_argument(cl_kernel handle, cl_uint index, size_t size, const void *value) {
    struct wrapper *kernel = WRAPPER(handle);
    if (index == TASKS_ARGUMENT)
        kernel->tasks = *(const cl_mem *)value;
    if (index == TASKS_ARGUMENT + 1 || index == TASKS_ARGUMENT + 2)
        kernel->task_range[index - TASKS_ARGUMENT - 1] = *(const cl_uint *)value;
    if (index == LOCAL_ARGUMENT)
        kernel->local_bytes = size;
    return clSetKernelArg(kernel->real, index, size, value);
}

static size_t most_quads_per_item(cl_command_queue queue, const struct wrapper *kernel,
                                  size_t work_group) {
    size_t most = 0;
    for (size_t i = kernel->task_range[0]; i < kernel->task_range[1]; i++) {
        struct task task = {0};
        read_buffer(queue, kernel->tasks, CL_TRUE, i * sizeof task, sizeof task, &task, 0, NULL,
                    NULL);
        size_t quads = (task.first % QUAD + task.games + QUAD - 1) / QUAD;
        size_t items = task.groups * work_group;
        size_t each = items ? (quads + items - 1) / items : 0;
        most = each > most ? each : most;
    }
    return most;
}

/* PoCL compiles again for each work-group size, so it always gets groups of one work-item. */
static cl_int call_kernel(cl_command_queue queue, cl_kernel handle, cl_uint dimensions,
                          const size_t *offset, const size_t *items, const size_t *work_group,
                          cl_uint waits, const cl_event *wait_list, cl_event *event) {
    const struct wrapper *kernel = WRAPPER(handle);
    size_t groups = kernel->plays ? *items / *work_group : *items;
    if (kernel->plays) {
        if (*work_group > max_work_group(kernel->gpu))
            return CL_INVALID_WORK_GROUP_SIZE;
        size_t quads = most_quads_per_item(queue, kernel, *work_group);
        log_line("play %s %zu %zu %zu %zu %u\n", kernel->gpu->kind, *work_group, groups, quads,
                 kernel->local_bytes, kernel->number);
        if (is_kind(kernel->gpu, "wide"))
            usleep((useconds_t)(15000 * quads));
    }
    return clEnqueueNDRangeKernel(WRAPPER(queue)->real, kernel->real, dimensions, offset, &groups,
                                  &(size_t){1}, waits, wait_list, event);
}

static const cl_icd_dispatch DISPATCH = {
    .clReleaseContext = release_context,
    .clCreateCommandQueue = create_queue,
    .clReleaseCommandQueue = release_queue,
    .clFlush = finish,
    .clFinish = finish,
    .clCreateBuffer = create_buffer,
    .clEnqueueWriteBuffer = write_buffer,
    .clEnqueueReadBuffer = read_buffer,
    .clCreateProgramWithSource = create_program,
    .clCreateProgramWithBinary = load_program,
    .clBuildProgram = build_program,
    .clGetProgramBuildInfo = build_info,
    .clGetProgramInfo = program_info,
    .clReleaseProgram = release_program,
    .clCreateKernel = create_kernel,
    .clReleaseKernel = release_kernel,
    .clGetKernelWorkGroupInfo = work_group_info,
    .clSetKernelArg = set_argument,
    .clEnqueueNDRangeKernel = call_kernel,
};

/* The only CPU device that the tests list is PoCL's. */
static cl_device_id find_pocl(void) {
    enum { MOST = 16 };
    cl_platform_id platforms[MOST];
    cl_uint count = 0;
    cl_device_id device = NULL;
    clGetPlatformIDs(MOST, platforms, &count);
    for (cl_uint i = 0; !device && i < count && i < MOST; i++)
        clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_CPU, 1, &device, NULL);
    return device;
}

cl_context mock_create_context(const cl_context_properties *properties, cl_uint count,
                               const cl_device_id *devices,
                               void (*notify)(const char *, const void *, size_t, void *),
                               void *data, cl_int *code) {
    struct wrapper context = {&DISPATCH, (const struct gpu *)*devices, .pocl = find_pocl()};
    return wrap(&context, clCreateContext(properties, count, &context.pocl, notify, data, code));
}
