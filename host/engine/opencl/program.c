#include "engine/opencl/program.h"

#include "base/memory.h"
#include "base/os.h"
#include "base/text.h"
#include "engine/opencl/cache_folder.h"
#include "engine/sim/backend.h"

#include <string.h>

static void explain_failure(const struct adapter *adapter, cl_program program, cl_int code,
                            struct error *error) {
    size_t size = 0;
    clGetProgramBuildInfo(program, adapter->handle, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
    char *log = allocate(size + 1, 1);
    clGetProgramBuildInfo(program, adapter->handle, CL_PROGRAM_BUILD_LOG, size, log, NULL);
    bool has_log = log[strspn(log, " \t\r\n")] != '\0';

    /* NVIDIA's driver loads its compiler only at the first build, and logs nothing if that is
     * missing (apptainer/apptainer#1752). */
    char *cache = cache_folder_advice(&adapter->info);
    char *advice =
        !has_log && !OS_IS_WINDOWS && strstr(adapter->info.platform, "NVIDIA")
            ? text_copy("NVIDIA's driver needs libnvidia-nvvm.so.4 to compile, so install "
                        "that library, or "
                        "bind the host's into this container")
            : text_format("%s, or try a newer driver, another --kernel, or --device reference",
                          cache);
    error_set(error, STATUS_FAILURE, "the kernel did not build (OpenCL error %d); %s. %s%s", code,
              advice, has_log ? "The build log:\n" : "The build log is empty", has_log ? log : "");
    free(advice);
    free(cache);
    free(log);
}

static cl_program build_source(const struct adapter *adapter, cl_context context,
                               const char *source, const char *options, struct error *error) {
    cl_int code;
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, &code);
    if (!opencl_ok(code, "clCreateProgramWithSource", error))
        return NULL;
    code = clBuildProgram(program, 1, &adapter->handle, options, NULL, NULL);
    if (code == CL_SUCCESS)
        return program;
    explain_failure(adapter, program, code, error);
    clReleaseProgram(program);
    return NULL;
}

/* Returns NULL if there is no intact binary under this key, or if the driver refuses it. */
static cl_program build_binary(const struct adapter *adapter, cl_context context,
                               const char *options, struct digest key) {
    struct bytes binary;
    if (!binaries_load(key, &binary))
        return NULL;
    const unsigned char *data = binary.data;
    cl_program program =
        clCreateProgramWithBinary(context, 1, &adapter->handle, &binary.size, &data, NULL, NULL);
    if (program &&
        clBuildProgram(program, 1, &adapter->handle, options, NULL, NULL) != CL_SUCCESS) {
        clReleaseProgram(program);
        program = NULL;
    }
    free(binary.data);
    return program;
}

void program_keep(struct program *program) {
    struct bytes binary = {0};
    if (!program->is_worth_keeping)
        return;
    program->is_worth_keeping = false;
    clGetProgramInfo(program->handle, CL_PROGRAM_BINARY_SIZES, sizeof binary.size, &binary.size,
                     NULL);
    binary.data = allocate(binary.size + 1, 1);
    if (binary.size && clGetProgramInfo(program->handle, CL_PROGRAM_BINARIES, sizeof binary.data,
                                        &binary.data, NULL) == CL_SUCCESS)
        binaries_save(program->key, &binary);
    free(binary.data);
}

static struct digest key_of(const struct adapter *adapter, const char *source,
                            const char *options) {
    const struct device_info *info = &adapter->info;
    const char *const texts[] = {info->platform, info->name, info->driver,
                                 info->version,  options,    source};
    struct bytes bytes = {0};
    for (size_t i = 0; i < LENGTH(texts); i++)
        bytes_put_text(&bytes, texts[i]);
    /* Virtual machines give different processors one name, and may share a home folder. */
    bytes_put_number(&bytes, adapter->vector_width);
    return digest_of_bytes(&bytes);
}

bool program_build(struct program *program, const struct adapter *adapter, cl_context context,
                   unsigned variant, bool may_reuse, struct error *error) {
    const char *source = variant == VARIANT_CPU ? CPU_SOURCE : GPU_SOURCE;
    char *macros = variant_options(variant);
    char *options = text_format("-cl-std=CL1.2 -w %s", macros);
    /* These variants need about 128 registers. With one more, an NVIDIA unit would run one
     * work-group of 256 in place of two. */
    if (adapter->is_nvidia && variant & VARIANT_LOCAL_TABLES &&
        variant & (VARIANT_DIRECT | VARIANT_TRAINING) && !(variant & VARIANT_TOURNAMENT))
        text_append(&options, " -cl-nv-maxrregcount=128");

    /* PoCL has a cache of its own, and would compile every kernel again to give a binary. */
    bool keeps_binary = !strstr(adapter->info.platform, POCL_PLATFORM);
    *program = (struct program){.key = key_of(adapter, source, options)};
    program->handle =
        keeps_binary && may_reuse ? build_binary(adapter, context, options, program->key) : NULL;
    program->is_from_binary = program->handle;
    program->is_worth_keeping = keeps_binary && !program->handle;
    if (!program->handle)
        program->handle = build_source(adapter, context, source, options, error);
    free(options);
    free(macros);
    return program->handle;
}
