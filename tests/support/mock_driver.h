/* A mock OpenCL driver. mock_driver.c lists its GPUs, and mock_context.c has PoCL play for them.
 *
 * In CHIPS_MOCK_GPUS, '/' ends a platform, and each GPU is two characters: its UUID and its PCI
 * address, with '-' where the driver lacks that extension. CHIPS_MOCK_KINDS has the kind of each
 * GPU in turn, with commas between them:
 *
 *   plain    2 compute units, 64 KB of local memory, and work-groups of up to 1,024
 *   old      it has only OpenCL C 1.1, and every build fails with an empty log
 *   broken   every build fails with an empty log, and its platform is NVIDIA's
 *   slow     a build from source takes ten minutes
 *   patient  a build fails unless three begin within a minute of each other
 *   wrong    its compiler miscounts
 *   garbling its compiler is right, but the binaries that it gives miscount
 *   wide     132 units; each quad of a work-item takes 15 ms, however many play at once
 *   narrow   its kernels allow only 256 work-items
 *   small    its largest buffer is 8 MB
 *   layered  its platform is Microsoft's OpenCLOn12
 *   rocm     it gives its PCI address only as AMD's topology
 *
 * If CHIPS_MOCK_LOG names a file, a line is added to it for each build and each call of `play`:
 *
 *   build KIND source|binary
 *   play KIND WORK_GROUP GROUPS MOST_QUADS_PER_ITEM LOCAL_BYTES PROGRAM */
#ifndef CHIPS_TESTS_MOCK_DRIVER_H
#define CHIPS_TESTS_MOCK_DRIVER_H

#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl_icd.h>

#include <stdbool.h>
#include <string.h>

struct gpu {
    const cl_icd_dispatch *dispatch;
    char uuid[16];
    cl_uint address[4];
    char kind[16];
};

static inline bool is_kind(const struct gpu *gpu, const char *kind) {
    return strcmp(gpu->kind, kind) == 0;
}

static inline size_t max_work_group(const struct gpu *gpu) {
    return is_kind(gpu, "narrow") ? 256 : 1024;
}

static inline cl_ulong largest_buffer(const struct gpu *gpu) {
    return is_kind(gpu, "small") ? 8 << 20 : 1 << 30;
}

/* Answers a query as OpenCL's clGet...Info functions do. */
static inline cl_int answer(const void *value, size_t size, size_t room, void *out,
                            size_t *needed) {
    if (needed)
        *needed = size;
    if (out && room < size)
        return CL_INVALID_VALUE;
    if (out)
        memcpy(out, value, size);
    return CL_SUCCESS;
}

cl_context mock_create_context(const cl_context_properties *properties, cl_uint count,
                               const cl_device_id *devices,
                               void (*notify)(const char *, const void *, size_t, void *),
                               void *data, cl_int *code);

#endif
