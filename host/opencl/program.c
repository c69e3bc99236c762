#include "opencl/program.h"

#include "base/memory.h"
#include "base/text.h"
#include "sim/tables.h"

#include <string.h>
#include <sys/mman.h>

/* Made by cmake/embed_kernels.cmake. */
extern const char CPU_SOURCE[], GPU_SOURCE[];

/* From Random123's tests/kat_vectors: a counter and a key, and their answer. */
enum { VECTORS = 3 };
static const uint32_t GIVEN[VECTORS][6] = {
    {0, 0, 0, 0, 0, 0},
    {0xffffffff, 0xffffffff, 0xffffffff, 0xffffffff, 0xffffffff, 0xffffffff},
    {0x243f6a88, 0x85a308d3, 0x13198a2e, 0x03707344, 0xa4093822, 0x299f31d0},
};
static const uint32_t ANSWERS[VECTORS][4] = {
    {0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8},
    {0x408f276d, 0x41c83b0e, 0xa20bc7c6, 0x6d5451fd},
    {0xd16cfe09, 0x94fdcceb, 0x5001e420, 0x24126ea1},
};

/* A CPU gets huge pages where the system has them: lookups all over a table would miss its TLB. */
bool buffer_reserve(struct buffer *buffer, const struct context *context, size_t size,
                    struct error *error) {
    enum { HUGE_PAGE = 2 << 20 };
    if (size <= buffer->size)
        return true;
    buffer_free(buffer);
    if (context->is_cpu && size >= HUGE_PAGE / 4) {
        size = (size + HUGE_PAGE - 1) / HUGE_PAGE * HUGE_PAGE;
        buffer->memory = allocated(aligned_alloc(HUGE_PAGE, size));
        madvise(buffer->memory, size, MADV_HUGEPAGE);
    }
    cl_int code;
    buffer->handle = clCreateBuffer(context->handle,
                                    CL_MEM_READ_WRITE | (buffer->memory ? CL_MEM_USE_HOST_PTR : 0),
                                    size, buffer->memory, &code);
    buffer->size = buffer->handle ? size : 0;
    return opencl_ok(code, "clCreateBuffer", error);
}

void buffer_free(struct buffer *buffer) {
    opencl_release(buffer->handle);
    free(buffer->memory);
    memset(buffer, 0, sizeof *buffer);
}

static cl_kernel find_kernel(const struct program *program, const char *name, struct error *error) {
    cl_int code;
    cl_kernel kernel = clCreateKernel(program->handle, name, &code);
    return opencl_ok(code, "clCreateKernel", error) ? kernel : NULL;
}

static bool run_and_read(const struct context *context, cl_kernel kernel, size_t items,
                         size_t work_group, cl_mem from, void *to, size_t size,
                         struct error *error) {
    return OPENCL(error, clEnqueueNDRangeKernel, context->queue, kernel, 1, NULL, &items,
                  work_group ? &work_group : NULL, 0, NULL, NULL) &&
           OPENCL(error, clEnqueueReadBuffer, context->queue, from, CL_TRUE, 0, size, to, 0, NULL,
                  NULL);
}

static bool check_known_answers(const struct program *program, const struct context *context,
                                struct error *error) {
    uint32_t found[VECTORS][4] = {{0}};
    cl_kernel kernel = find_kernel(program, "known_answers", error);
    cl_mem given = kernel ? opencl_buffer(context->handle, sizeof GIVEN, GIVEN, error) : NULL;
    cl_mem answers = given ? opencl_buffer(context->handle, sizeof found, NULL, error) : NULL;
    bool ran = answers && OPENCL_ARGUMENT(error, kernel, 0, given) &&
               OPENCL_ARGUMENT(error, kernel, 1, answers) &&
               run_and_read(context, kernel, VECTORS, 1, answers, found, sizeof found, error);
    opencl_release(given);
    opencl_release(answers);
    if (kernel)
        clReleaseKernel(kernel);
    return ran && (memcmp(found, ANSWERS, sizeof found) == 0 ||
                   FAIL(error, STATUS_CHECK, "it failed Philox's known-answer test"));
}

static bool explain_build_failure(const struct program *program, cl_device_id device, cl_int code,
                                  struct error *error) {
    size_t size = 0;
    clGetProgramBuildInfo(program->handle, device, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
    char *log = allocate(size + 1, 1);
    clGetProgramBuildInfo(program->handle, device, CL_PROGRAM_BUILD_LOG, size, log, NULL);
    error_set(
        error, STATUS_FAILURE,
        "the kernel did not build (OpenCL error %d); try a newer driver, another --kernel, or "
        "--device reference. The build log:\n%s",
        code, log);
    free(log);
    return false;
}

bool program_build(struct program *program, const struct context *context, unsigned variant,
                   struct error *error) {
    const char *source = variant == VARIANT_CPU ? CPU_SOURCE : GPU_SOURCE;
    cl_int code;
    program->handle = clCreateProgramWithSource(context->handle, 1, &source, NULL, &code);
    if (!opencl_ok(code, "clCreateProgramWithSource", error))
        return false;
    char *options = text_copy("-cl-std=CL1.2 -w");
    for (unsigned bit = 0; VARIANT_MACROS[bit]; bit++)
        text_append(&options, " -D %s=%u", VARIANT_MACROS[bit], variant >> bit & 1);
    code = clBuildProgram(program->handle, 1, &context->device, options, NULL, NULL);
    free(options);
    if (code != CL_SUCCESS)
        return explain_build_failure(program, context->device, code, error);
    program->play = find_kernel(program, "play", error);
    return program->play &&
           OPENCL(error, clGetKernelWorkGroupInfo, program->play, context->device,
                  CL_KERNEL_WORK_GROUP_SIZE, sizeof program->max_work_group,
                  &program->max_work_group, NULL) &&
           check_known_answers(program, context, error);
}

void program_release(struct program *program) {
    if (program->play)
        clReleaseKernel(program->play);
    if (program->handle)
        clReleaseProgram(program->handle);
    *program = (struct program){0};
}

bool program_probe(const struct program *program, const struct context *context, uint64_t seed,
                   size_t items, size_t work_group, uint32_t *sums, struct error *error) {
    cl_kernel kernel = find_kernel(program, "philox_probe", error);
    cl_mem out = kernel ? opencl_buffer(context->handle, items * sizeof *sums, NULL, error) : NULL;
    bool ran =
        out && OPENCL_ARGUMENT(error, kernel, 0, out) && OPENCL_ARGUMENT(error, kernel, 1, seed) &&

        run_and_read(context, kernel, items, work_group, out, sums, items * sizeof *sums, error);
    opencl_release(out);
    if (kernel)
        clReleaseKernel(kernel);
    return ran;
}
