#include "opencl/program.h"

#include "base/memory.h"
#include "base/text.h"
#include "opencl/binaries.h"
#include "sim/variant.h"

#include <string.h>

struct build {
    const struct adapter *adapter;
    cl_device_id device;
    cl_context context;
    const char *source;
    char *options;
};

static void explain_failure(const struct build *build, cl_program program, cl_int code,
                            struct error *error) {
    size_t size = 0;
    clGetProgramBuildInfo(program, build->device, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
    char *log = allocate(size + 1, 1);
    clGetProgramBuildInfo(program, build->device, CL_PROGRAM_BUILD_LOG, size, log, NULL);
    bool has_log = log[strspn(log, " \t\r\n")] != '\0';
    /* NVIDIA's driver loads its compiler only at the first build, and logs nothing if that is
     * missing (apptainer/apptainer#1752). */
    const char *advice =
        !has_log && strstr(build->adapter->info.platform, "NVIDIA")
            ? "NVIDIA's driver needs libnvidia-nvvm.so.4 to compile, so install that library, or "
              "bind the host's into this container"
            : "try a newer driver, another --kernel, or --device reference";
    error_set(error, STATUS_FAILURE, "the kernel did not build (OpenCL error %d); %s. %s%s", code,
              advice, has_log ? "The build log:\n" : "The build log is empty", has_log ? log : "");
    free(log);
}

static cl_program build_source(struct build *build, struct error *error) {
    cl_int code;
    cl_program program = clCreateProgramWithSource(build->context, 1, &build->source, NULL, &code);
    if (!opencl_ok(code, "clCreateProgramWithSource", error))
        return NULL;
    code = clBuildProgram(program, 1, &build->device, build->options, NULL, NULL);
    if (code == CL_SUCCESS)
        return program;
    explain_failure(build, program, code, error);
    clReleaseProgram(program);
    return NULL;
}

/* Returns NULL if there is no intact binary under this key, or if the driver refuses it. */
static cl_program build_binary(const struct build *build, struct digest key) {
    struct bytes binary;
    if (!binaries_load(key, &binary))
        return NULL;
    const unsigned char *data = binary.data;
    cl_program program = clCreateProgramWithBinary(build->context, 1, &build->device, &binary.size,
                                                   &data, NULL, NULL);
    if (program &&
        clBuildProgram(program, 1, &build->device, build->options, NULL, NULL) != CL_SUCCESS) {
        clReleaseProgram(program);
        program = NULL;
    }
    free(binary.data);
    return program;
}

static void keep_binary(cl_program program, struct digest key) {
    struct bytes binary = {0};
    clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof binary.size, &binary.size, NULL);
    binary.data = allocate(binary.size + 1, 1);
    if (binary.size && clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof binary.data,
                                        &binary.data, NULL) == CL_SUCCESS)
        binaries_save(key, &binary);
    free(binary.data);
}

/* A binary's key is a digest of everything that went into it. */
static struct digest key_of(const struct build *build) {
    const struct device_info *info = &build->adapter->info;
    const char *const texts[] = {info->platform, info->name,     info->driver,
                                 info->version,  build->options, build->source};
    struct bytes bytes = {0};
    for (size_t i = 0; i < LENGTH(texts); i++)
        bytes_put_text(&bytes, texts[i]);
    /* Virtual machines give different processors one name, and may share a home folder. */
    bytes_put_number(&bytes, build->adapter->vector_width);
    return digest_of_bytes(&bytes);
}

cl_program program_build(const struct adapter *adapter, cl_context context, unsigned variant,
                         struct error *error) {
    char *macros = variant_options(variant);
    struct build build = {adapter, adapter->handle, context,
                          variant == VARIANT_CPU ? CPU_SOURCE : GPU_SOURCE,
                          text_format("-cl-std=CL1.2 -w %s", macros)};
    /* PoCL has a cache of its own, and would compile every kernel again to give a binary. */
    bool keeps_binary = !strstr(adapter->info.platform, "Portable Computing Language");
    struct digest key = key_of(&build);
    cl_program program = keeps_binary ? build_binary(&build, key) : NULL;
    if (!program && (program = build_source(&build, error)) && keeps_binary)
        keep_binary(program, key);
    free(build.options);
    free(macros);
    return program;
}
