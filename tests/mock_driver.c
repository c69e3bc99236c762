/* An OpenCL driver that only lists GPUs. In CHIPS_MOCK_GPUS, '/' ends a platform, and each GPU is
 * two characters: its UUID and its PCI address, with '-' where the driver lacks that extension. */
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_icd.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST = 8, DEVICE_UUID = 0x106A, DEVICE_PCI_BUS_INFO = 0x410F };

struct gpu {
    const cl_icd_dispatch *dispatch;
    char uuid[16];
    char address[16];
};

struct platform {
    const cl_icd_dispatch *dispatch;
    struct gpu gpus[MOST];
    cl_uint count;
};

static cl_int answer(const void *value, size_t size, size_t room, void *out, size_t *needed) {
    if (needed)
        *needed = size;
    if (out && room < size)
        return CL_INVALID_VALUE;
    if (out)
        memcpy(out, value, size);
    return CL_SUCCESS;
}

static cl_int platform_info(cl_platform_id platform, cl_platform_info what, size_t room, void *out,
                            size_t *needed) {
    (void)platform;
    const char *text = what == CL_PLATFORM_EXTENSIONS ? "cl_khr_icd"
                       : what == CL_PLATFORM_VERSION  ? "OpenCL 1.2 Mock"
                                                      : "Mock";
    return answer(text, strlen(text) + 1, room, out, needed);
}

static cl_int device_info(cl_device_id handle, cl_device_info what, size_t room, void *out,
                          size_t *needed) {
    const struct gpu *gpu = (const struct gpu *)handle;
    char extensions[64];
    snprintf(extensions, sizeof extensions, "%s %s", *gpu->uuid == '-' ? "" : "cl_khr_device_uuid",
             *gpu->address == '-' ? "" : "cl_khr_pci_bus_info");
    switch (what) {
    case CL_DEVICE_TYPE:
        return answer(&(cl_device_type){CL_DEVICE_TYPE_GPU}, sizeof(cl_device_type), room, out,
                      needed);
    case CL_DEVICE_NAME:
        return answer("Mock GPU", sizeof "Mock GPU", room, out, needed);
    case CL_DEVICE_EXTENSIONS:
        return answer(extensions, strlen(extensions) + 1, room, out, needed);
    case DEVICE_UUID:
        return answer(gpu->uuid, sizeof gpu->uuid, room, out, needed);
    case DEVICE_PCI_BUS_INFO:
        return answer(gpu->address, sizeof gpu->address, room, out, needed);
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
                                         .clGetDeviceInfo = device_info};

static cl_int list_platforms(cl_uint room, cl_platform_id *out, cl_uint *count) {
    static struct platform platforms[MOST];
    const char *spec = getenv("CHIPS_MOCK_GPUS");
    cl_uint found = 0;
    for (; spec && *spec && found < MOST; found++) {
        struct platform *platform = &platforms[found];
        *platform = (struct platform){.dispatch = &DISPATCH};
        for (; *spec && *spec != '/' && spec[1] && platform->count < MOST; spec += 2)
            platform->gpus[platform->count++] = (struct gpu){&DISPATCH, {spec[0]}, {spec[1]}};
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
