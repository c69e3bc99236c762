/* The platforms and GPUs that the mock driver lists. See mock_driver.h. */
#include "mock_driver.h"

#include <stdio.h>
#include <stdlib.h>

enum { MOST = 8, VENDOR = 0x1002 };

struct platform {
    const cl_icd_dispatch *dispatch;
    struct gpu gpus[MOST];
    cl_uint count;
};

#define ANSWER(type, value) answer(&(type){value}, sizeof(type), room, out, needed)
#define ANSWER_TEXT(text) answer(text, strlen(text) + 1, room, out, needed)

static cl_int platform_info(cl_platform_id handle, cl_platform_info what, size_t room, void *out,
                            size_t *needed) {
    const struct platform *platform = (const struct platform *)handle;
    const char *text = what == CL_PLATFORM_EXTENSIONS                   ? "cl_khr_icd"
                       : what == CL_PLATFORM_VERSION                    ? "OpenCL 1.2 Mock"
                       : platform && is_kind(platform->gpus, "broken")  ? "NVIDIA Mock"
                       : platform && is_kind(platform->gpus, "layered") ? "OpenCLOn12"
                                                                        : "Mock";
    return ANSWER_TEXT(text);
}

static cl_int device_info(cl_device_id handle, cl_device_info what, size_t room, void *out,
                          size_t *needed) {
    const struct gpu *gpu = (const struct gpu *)handle;
    const char *language = is_kind(gpu, "old") ? "OpenCL C 1.1 " : "OpenCL C 1.2 ";
    cl_device_topology_amd topology = {
        .pcie = {CL_DEVICE_TOPOLOGY_TYPE_PCIE_AMD, .bus = (cl_char)gpu->address[1]}};
    char extensions[64];
    snprintf(extensions, sizeof extensions, "%s %s", *gpu->uuid == '-' ? "" : "cl_khr_device_uuid",
             is_kind(gpu, "rocm")     ? "cl_amd_device_attribute_query"
             : gpu->address[1] == '-' ? ""
                                      : "cl_khr_pci_bus_info");
    switch (what) {
    case CL_DEVICE_TYPE:
        return ANSWER(cl_device_type, CL_DEVICE_TYPE_GPU);
    case CL_DEVICE_VENDOR_ID:
        return ANSWER(cl_uint, VENDOR);
    case CL_DEVICE_MAX_COMPUTE_UNITS:
        return ANSWER(cl_uint, is_kind(gpu, "wide") ? 132 : 2);
    case CL_DEVICE_LOCAL_MEM_SIZE:
        return ANSWER(cl_ulong, 64 << 10);
    case CL_DEVICE_MAX_WORK_GROUP_SIZE:
        return ANSWER(size_t, 1024);
    case CL_DEVICE_MAX_MEM_ALLOC_SIZE:
        return ANSWER(cl_ulong, largest_buffer(gpu));
    case CL_DEVICE_NAME:
        return ANSWER_TEXT("Mock GPU");
    case CL_DEVICE_OPENCL_C_VERSION:
        return ANSWER_TEXT(language);
    case CL_DEVICE_EXTENSIONS:
        return ANSWER_TEXT(extensions);
    case CL_DEVICE_UUID_KHR:
        return answer(gpu->uuid, sizeof gpu->uuid, room, out, needed);
    case CL_DEVICE_PCI_BUS_INFO_KHR:
        return answer(gpu->address, sizeof gpu->address, room, out, needed);
    case CL_DEVICE_TOPOLOGY_AMD:
        return answer(&topology, sizeof topology, room, out, needed);
    default:
        return CL_INVALID_VALUE;
    }
}

static cl_int list_devices(cl_platform_id handle, cl_device_type type, cl_uint room,
                           cl_device_id *out, cl_uint *count) {
    struct platform *platform = (struct platform *)handle;
    cl_uint found = type & CL_DEVICE_TYPE_GPU ? platform->count : 0;
    for (cl_uint i = 0; out && i < room && i < found; i++)
        out[i] = (cl_device_id)&platform->gpus[i];
    if (count)
        *count = found;
    return found ? CL_SUCCESS : CL_DEVICE_NOT_FOUND;
}

static const cl_icd_dispatch DISPATCH = {.clGetPlatformInfo = platform_info,
                                         .clGetDeviceIDs = list_devices,
                                         .clGetDeviceInfo = device_info,
                                         .clCreateContext = mock_create_context};

/* Takes the next kind from the list. */
static struct gpu make_gpu(const char *spec, const char **kinds) {
    struct gpu gpu = {&DISPATCH, {spec[0]}, {0, (cl_uint)spec[1]}, ""};
    int length = (int)strcspn(*kinds, ",");
    snprintf(gpu.kind, sizeof gpu.kind, "%.*s", length, *kinds);
    *kinds += length + ((*kinds)[length] == ',');
    return gpu;
}

static cl_int list_platforms(cl_uint room, cl_platform_id *out, cl_uint *count) {
    static struct platform platforms[MOST];
    const char *spec = getenv("CHIPS_MOCK_GPUS");
    const char *kinds = getenv("CHIPS_MOCK_KINDS");
    kinds = kinds ? kinds : "";
    cl_uint found = 0;
    for (; spec && *spec && found < MOST; found++) {
        struct platform *platform = &platforms[found];
        *platform = (struct platform){.dispatch = &DISPATCH};
        for (; *spec && *spec != '/' && spec[1] && platform->count < MOST; spec += 2)
            platform->gpus[platform->count++] = make_gpu(spec, &kinds);
        spec += *spec == '/';
        if (out && found < room)
            out[found] = (cl_platform_id)platform;
    }
    if (count)
        *count = found;
    return found ? CL_SUCCESS : CL_PLATFORM_NOT_FOUND_KHR;
}

void *clGetExtensionFunctionAddress(const char *name) {
    if (strcmp(name, "clIcdGetPlatformIDsKHR") == 0)
        return (void *)list_platforms;
    return strcmp(name, "clGetPlatformInfo") == 0 ? (void *)platform_info : NULL;
}
