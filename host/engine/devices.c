#include "engine/devices.h"

#include "base/file.h"
#include "base/memory.h"
#include "base/text.h"
#include "engine/opencl.h"

#include <ctype.h>
#include <dlfcn.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Queries from cl_khr_device_uuid and cl_khr_pci_bus_info. Both answer in 16 bytes. */
enum { DEVICE_UUID = 0x106A, DEVICE_PCI_BUS_INFO = 0x410F, ADDRESS_BYTES = 16 };
enum { MAX_PLATFORMS = 32, MAX_PLATFORM_DEVICES = 256, MAX_INFO = 512 };

static const char *const SPEC_NAMES[] = {"auto", "gpu", "cpu", "reference", NULL};
enum { SPEC_AUTO, SPEC_GPU, SPEC_CPU };

static bool make_own_folder(const char *path) {
    struct error ignored = {0};
    struct stat found;
    bool usable = file_make_folder(path, &ignored) && lstat(path, &found) == 0 &&
                  found.st_uid == geteuid() && access(path, W_OK) == 0;
    error_clear(&ignored);
    return usable;
}

void devices_prepare(int local_rank) {
    const char *cache = getenv("XDG_CACHE_HOME"), *home = getenv("HOME"), *tmp = getenv("TMPDIR");
    if (getenv("POCL_CACHE_DIR"))
        return;
    char *root = cache && *cache
                     ? text_format("%s/chips", cache)
                     : text_format("%s/.cache/chips", home && *home ? home : "/dev/null");
    if (!make_own_folder(root)) {
        free(root);
        root = text_format("%s/chips-%u", tmp && *tmp ? tmp : "/tmp", (unsigned)geteuid());
    }
    char host[256] = "";
    gethostname(host, sizeof host - 1); /* A cluster's nodes share their home folders. */
    char *path = local_rank < 0 ? text_format("%s/pocl", root)
                                : text_format("%s/pocl-%s-%d", root, host, local_rank);
    if (make_own_folder(root) && make_own_folder(path))
        setenv("POCL_CACHE_DIR", path, 1);
    free(path);
    free(root);
}

static char *tidy(char *text) {
    size_t length = strlen(text);
    while (length && isspace((unsigned char)text[length - 1]))
        text[--length] = '\0';
    for (char *c = text; *c; c++)
        if (!isprint((unsigned char)*c))
            *c = '?';
    return text_copy(text + strspn(text, " "));
}

static char *device_text(cl_device_id handle, cl_device_info what) {
    char text[MAX_INFO] = "";
    clGetDeviceInfo(handle, what, sizeof text - 1, text, NULL);
    return tidy(text);
}

static bool has_extension(cl_device_id handle, const char *name) {
    size_t size = 0;
    clGetDeviceInfo(handle, CL_DEVICE_EXTENSIONS, 0, NULL, &size);
    char *extensions = allocate(size + 1, 1);
    clGetDeviceInfo(handle, CL_DEVICE_EXTENSIONS, size, extensions, NULL);
    bool found = strstr(extensions, name);
    free(extensions);
    return found;
}

static void read_address(struct device *device) {
    uint8_t bytes[ADDRESS_BYTES] = {0};
    if (has_extension(device->handle, "cl_khr_pci_bus_info"))
        clGetDeviceInfo(device->handle, DEVICE_PCI_BUS_INFO, sizeof bytes, bytes, NULL);
    else if (has_extension(device->handle, "cl_khr_device_uuid"))
        clGetDeviceInfo(device->handle, DEVICE_UUID, sizeof bytes, bytes, NULL);
    if (memcmp(bytes, (uint8_t[ADDRESS_BYTES]){0}, sizeof bytes) != 0)
        for (size_t i = 0; i < sizeof bytes; i++)
            snprintf(device->address + 2 * i, 3, "%02x", bytes[i]);
}

static struct device read_device(cl_platform_id platform, cl_device_id handle) {
    char platform_name[MAX_INFO] = "";
    clGetPlatformInfo(platform, CL_PLATFORM_NAME, sizeof platform_name - 1, platform_name, NULL);
    struct device device = {
        .handle = handle,
        .name = device_text(handle, CL_DEVICE_NAME),
        .platform = tidy(platform_name),
        .driver = device_text(handle, CL_DRIVER_VERSION),
        .version = device_text(handle, CL_DEVICE_VERSION),
        .same_as = -1,
    };
    cl_device_type type = 0;
    clGetDeviceInfo(handle, CL_DEVICE_TYPE, sizeof type, &type, NULL);
    clGetDeviceInfo(handle, CL_DEVICE_MAX_COMPUTE_UNITS, sizeof device.units, &device.units, NULL);
    clGetDeviceInfo(handle, CL_DEVICE_GLOBAL_MEM_SIZE, sizeof device.memory, &device.memory, NULL);
    clGetDeviceInfo(handle, CL_DEVICE_LOCAL_MEM_SIZE, sizeof device.local_memory,
                    &device.local_memory, NULL);
    clGetDeviceInfo(handle, CL_DEVICE_MAX_WORK_GROUP_SIZE, sizeof device.max_work_group,
                    &device.max_work_group, NULL);
    device.units = device.units ? device.units : 1;
    device.is_cpu = (type & CL_DEVICE_TYPE_CPU) && !(type & CL_DEVICE_TYPE_GPU);
    device.type = type & CL_DEVICE_TYPE_GPU ? "gpu" : device.is_cpu ? "cpu" : "other";
    device.borrows_caller = device.is_cpu && strstr(device.platform, "Intel");
    if (!device.is_cpu)
        read_address(&device);
    return device;
}

static bool explain_absence(struct error *error) {
    void *nvidia = dlopen("libnvidia-opencl.so.1", RTLD_LAZY);
    if (!nvidia)
        return FAIL(error, STATUS_FAILURE,
                    "no OpenCL device was found; install your GPU's OpenCL driver, or "
                    "pocl-opencl-icd to run on the CPU, or use --device reference");
    dlclose(nvidia);
    return FAIL(error, STATUS_FAILURE,
                "no OpenCL device was found, though NVIDIA's driver is installed. If nvidia-smi "
                "lists a GPU, the driver's .icd file is missing; run:\n"
                "  mkdir -p ~/icd && echo libnvidia-opencl.so.1 > ~/icd/nvidia.icd\n"
                "  export OCL_ICD_VENDORS=~/icd/");
}

bool devices_find(struct devices *devices, struct error *error) {
    cl_platform_id platforms[MAX_PLATFORMS];
    cl_uint platform_count = 0;
    size_t capacity = 0;
    *devices = (struct devices){0};
    if (clGetPlatformIDs(MAX_PLATFORMS, platforms, &platform_count) != CL_SUCCESS)
        platform_count = 0;
    for (cl_uint platform = 0; platform < platform_count && platform < MAX_PLATFORMS; platform++) {
        cl_device_id handles[MAX_PLATFORM_DEVICES];
        cl_uint count = 0;
        if (clGetDeviceIDs(platforms[platform], CL_DEVICE_TYPE_ALL, MAX_PLATFORM_DEVICES, handles,
                           &count) != CL_SUCCESS)
            continue;
        for (cl_uint i = 0; i < count && i < MAX_PLATFORM_DEVICES; i++) {
            struct device device = read_device(platforms[platform], handles[i]);
            device.index = (unsigned)devices->count;
            for (size_t earlier = devices->count; *device.address && earlier--;)
                if (strcmp(devices->item[earlier].address, device.address) == 0)
                    device.same_as = (int)earlier;
            RESERVE(devices->item, capacity, devices->count + 1);
            devices->item[devices->count++] = device;
        }
    }
    return devices->count || explain_absence(error);
}

static void device_free(struct device *device) {
    free(device->name);
    free(device->platform);
    free(device->driver);
    free(device->version);
}

void devices_free(struct devices *devices) {
    for (size_t i = 0; i < devices->count; i++)
        device_free(&devices->item[i]);
    free(devices->item);
    *devices = (struct devices){0};
}

bool devices_check_spec(const char *spec, struct error *error) {
    size_t length = strlen(spec);
    bool is_list = length && strspn(spec, "0123456789,") == length && spec[0] != ',' &&
                   spec[length - 1] != ',' && !strstr(spec, ",,");
    return is_list || text_find(spec, SPEC_NAMES) >= 0 ||
           FAIL(error, STATUS_USAGE,
                "--device %s: use auto, gpu, cpu, reference, or indices from 'chips devices' such "
                "as 0,2",
                spec);
}

static bool choose_by_index(size_t count, const char *spec, bool *chosen, struct error *error) {
    while (*spec) {
        char *end;
        unsigned long index = strtoul(spec, &end, 10);
        spec = end + (*end == ',');
        if (index >= count)
            return FAIL(error, STATUS_USAGE,
                        "there is no device %lu; 'chips devices' lists devices 0 to %zu", index,
                        count - 1);
        chosen[index] = true;
    }
    return true;
}

/* Several CPU devices are the same cores under different drivers, so only the first is taken. */
static bool choose_by_type(const struct devices *devices, const char *type, bool *chosen) {
    bool any = false;
    for (size_t i = 0; i < devices->count; i++) {
        const struct device *device = &devices->item[i];
        chosen[i] =
            strcmp(device->type, type) == 0 && device->same_as < 0 && !(any && device->is_cpu);
        any |= chosen[i];
    }
    return any;
}

static bool choose(const struct devices *devices, const char *spec, bool *chosen,
                   struct error *error) {
    int named = text_find(spec, SPEC_NAMES);
    if (named < 0)
        return choose_by_index(devices->count, spec, chosen, error);
    if (named == SPEC_AUTO)
        return choose_by_type(devices, "gpu", chosen) || choose_by_type(devices, "cpu", chosen) ||
               choose_by_type(devices, "other", chosen);
    return choose_by_type(devices, SPEC_NAMES[named], chosen) ||
           FAIL(error, STATUS_FAILURE,
                "no OpenCL %s was found; 'chips devices' lists what there is, and --device auto "
                "takes the best of it",
                named == SPEC_GPU ? "GPU" : "CPU device");
}

bool devices_select(struct devices *devices, const char *spec, struct error *error) {
    bool *chosen = NEW_ARRAY(bool, devices->count);
    bool found = choose(devices, spec, chosen, error);
    size_t kept = 0;
    for (size_t i = 0; i < devices->count; i++) {
        if (found && chosen[i])
            devices->item[kept++] = devices->item[i];
        else
            device_free(&devices->item[i]);
    }
    devices->count = kept;
    free(chosen);
    return found;
}

json_t *device_describe(const struct device *device) {
    if (!device)
        return json_pack("{ss ss}", "name", "reference engine", "type", "reference");
    return json_pack("{si ss ss ss ss ss si sI sI sI so}", "index", (int)device->index, "name",
                     device->name, "type", device->type, "platform", device->platform, "driver",
                     device->driver, "version", device->version, "compute_units",
                     (int)device->units, "memory_bytes", (json_int_t)device->memory,
                     "local_memory_bytes", (json_int_t)device->local_memory, "max_work_group",
                     (json_int_t)device->max_work_group, "same_as",
                     device->same_as < 0 ? json_null() : json_integer(device->same_as));
}
