#include "opencl/program.h"

#include "base/memory.h"
#include "base/os.h"
#include "base/text.h"
#include "opencl/binaries.h"
#include "opencl/cache_folder.h"
#include "sim/variant.h"

#include <string.h>

/* What a program is built from, and for which device. */
struct recipe {
    const struct adapter *adapter;
    cl_device_id device;
    cl_context context;
    const char *source;
    char *options;
};

static void explain_failure(const struct recipe *recipe, cl_program program, cl_int code,
                            struct error *error) {
    size_t size = 0;
    clGetProgramBuildInfo(program, recipe->device, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
    char *log = allocate(size + 1, 1);
    clGetProgramBuildInfo(program, recipe->device, CL_PROGRAM_BUILD_LOG, size, log, NULL);
    bool has_log = log[strspn(log, " \t\r\n")] != '\0';
    /* NVIDIA's driver loads its compiler only at the first build, and logs nothing if that is
     * missing (apptainer/apptainer#1752). */
    char *cache = cache_folder_advice(&recipe->adapter->info),
         *advice =
             !has_log && !OS_IS_WINDOWS && strstr(recipe->adapter->info.platform, "NVIDIA")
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

static cl_program build_source(struct recipe *recipe, struct error *error) {
    cl_int code;
    cl_program program =
        clCreateProgramWithSource(recipe->context, 1, &recipe->source, NULL, &code);
    if (!opencl_ok(code, "clCreateProgramWithSource", error))
        return NULL;
    code = clBuildProgram(program, 1, &recipe->device, recipe->options, NULL, NULL);
    if (code == CL_SUCCESS)
        return program;
    explain_failure(recipe, program, code, error);
    clReleaseProgram(program);
    return NULL;
}

/* Returns NULL if there is no intact binary under this key, or if the driver refuses it. */
static cl_program build_binary(const struct recipe *recipe, struct digest key) {
    struct bytes binary;
    if (!binaries_load(key, &binary))
        return NULL;
    const unsigned char *data = binary.data;
    cl_program program = clCreateProgramWithBinary(recipe->context, 1, &recipe->device,
                                                   &binary.size, &data, NULL, NULL);
    if (program &&
        clBuildProgram(program, 1, &recipe->device, recipe->options, NULL, NULL) != CL_SUCCESS) {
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

static struct digest key_of(const struct recipe *recipe) {
    const struct device_info *info = &recipe->adapter->info;
    const char *const texts[] = {info->platform, info->name,      info->driver,
                                 info->version,  recipe->options, recipe->source};
    struct bytes bytes = {0};
    for (size_t i = 0; i < LENGTH(texts); i++)
        bytes_put_text(&bytes, texts[i]);
    /* Virtual machines give different processors one name, and may share a home folder. */
    bytes_put_number(&bytes, recipe->adapter->vector_width);
    return digest_of_bytes(&bytes);
}

bool program_build(struct program *program, const struct adapter *adapter, cl_context context,
                   unsigned variant, bool may_reuse, struct error *error) {
    char *macros = variant_options(variant);
    /* These variants need about 128 registers. With one more, an NVIDIA unit would run one
     * work-group of 256 in place of two. */
    if (adapter->is_nvidia && variant & VARIANT_LOCAL_TABLES &&
        variant & (VARIANT_DIRECT | VARIANT_TRAINING) && !(variant & VARIANT_TOURNAMENT))
        text_append(&macros, " -cl-nv-maxrregcount=128");
    struct recipe recipe = {adapter, adapter->handle, context,
                            variant == VARIANT_CPU ? CPU_SOURCE : GPU_SOURCE,
                            text_format("-cl-std=CL1.2 -w %s", macros)};
    /* PoCL has a cache of its own, and would compile every kernel again to give a binary. */
    bool keeps_binary = !strstr(adapter->info.platform, POCL_PLATFORM);
    *program = (struct program){.key = key_of(&recipe)};
    program->handle = keeps_binary && may_reuse ? build_binary(&recipe, program->key) : NULL;
    program->is_from_binary = program->handle;
    program->is_worth_keeping = keeps_binary && !program->handle;
    if (!program->handle)
        program->handle = build_source(&recipe, error);
    free(recipe.options);
    free(macros);
    return program->handle;
}
