#include "opencl/devices.h"

#include "base/file.h"
#include "base/memory.h"
#include "base/text.h"
#include "opencl/drivers.h"
#include "opencl/opencl.h"

#include <ctype.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Queries from cl_khr_device_uuid and cl_khr_pci_bus_info. Both answer in 16 bytes. */
enum { DEVICE_UUID = 0x106A, DEVICE_PCI_BUS_INFO = 0x410F };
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

/* NULL if there is nowhere to write. */
static char *make_cache(void) {
    const char *cache = getenv("XDG_CACHE_HOME"), *home = getenv("HOME"), *tmp = getenv("TMPDIR");
    char *root = cache && *cache
                     ? text_format("%s/chips", cache)
                     : text_format("%s/.cache/chips", home && *home ? home : "/dev/null");
    if (make_own_folder(root))
        return root;
    free(root);
    root = text_format("%s/chips-%u", tmp && *tmp ? tmp : "/tmp", (unsigned)geteuid());
    if (make_own_folder(root))
        return root;
    free(root);
    return NULL;
}

static void choose_pocl_cache(const char *cache, int local_rank) {
    char host[256] = "";
    gethostname(host, sizeof host - 1); /* A cluster's nodes share their home folders. */
    char *path = local_rank < 0 ? text_format("%s/pocl", cache)
                                : text_format("%s/pocl-%s-%d", cache, host, local_rank);
    if (make_own_folder(path))
        setenv("POCL_CACHE_DIR", path, 1);
    free(path);
}

void devices_prepare(int local_rank) {
    bool has_cache = getenv("POCL_CACHE_DIR");
    bool has_vendors = getenv("OCL_ICD_VENDORS") || getenv("OPENCL_VENDOR_PATH");
    char *cache = has_cache && has_vendors ? NULL : make_cache();
    if (cache && !has_cache)
        choose_pocl_cache(cache, local_rank);
    char *vendors = cache && !has_vendors ? drivers_gather("", cache) : NULL;
    if (vendors)
        setenv("OCL_ICD_VENDORS", vendors, 1);
    free(vendors);
    free(cache);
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

static void read_identity(struct device *device) {
    if (has_extension(device->handle, "cl_khr_device_uuid"))
        clGetDeviceInfo(device->handle, DEVICE_UUID, IDENTITY_BYTES,
                        device->identity[IDENTITY_UUID], NULL);
    if (has_extension(device->handle, "cl_khr_pci_bus_info"))
        clGetDeviceInfo(device->handle, DEVICE_PCI_BUS_INFO, IDENTITY_BYTES,
                        device->identity[IDENTITY_PCI], NULL);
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
        read_identity(&device);
    return device;
}

static bool share_identity(const struct device *a, const struct device *b, int kind) {
    return memcmp(a->identity[kind], (uint8_t[IDENTITY_BYTES]){0}, IDENTITY_BYTES) != 0 &&
           memcmp(a->identity[kind], b->identity[kind], IDENTITY_BYTES) == 0;
}

static bool platform_lists(const struct devices *devices, unsigned platform, int original) {
    for (size_t i = 0; i < devices->count; i++)
        if (devices->item[i].platform_index == platform &&
            ((int)i == original || devices->item[i].same_as == original))
            return true;
    return false;
}

/* The stacks of one card share a PCI address, so what one platform lists is always distinct, and
 * pairs one to one with what another lists. A UUID is the better evidence, and goes first. */
static void mark_duplicates(struct devices *devices, size_t first_of_platform) {
    for (int kind = 0; kind < IDENTITIES; kind++) {
        for (size_t i = first_of_platform; i < devices->count; i++) {
            struct device *device = &devices->item[i];
            for (size_t earlier = 0; device->same_as < 0 && earlier < first_of_platform;
                 earlier++) {
                const struct device *other = &devices->item[earlier];
                int original = other->same_as < 0 ? (int)earlier : other->same_as;
                if (share_identity(device, other, kind) &&
                    !platform_lists(devices, device->platform_index, original))
                    device->same_as = original;
            }
        }
    }
}

static bool has_gpu(const struct devices *devices) {
    for (size_t i = 0; i < devices->count; i++)
        if (strcmp(devices->item[i].type, "gpu") == 0)
            return true;
    return false;
}

/* Adds the hint to an error that has been set. Returns false. */
static bool explain(const struct devices *devices, struct error *error) {
    if (devices->hint)
        text_append(&error->message, "\n  %s", devices->hint);
    return false;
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
        size_t first = devices->count;
        for (cl_uint i = 0; i < count && i < MAX_PLATFORM_DEVICES; i++) {
            struct device device = read_device(platforms[platform], handles[i]);
            device.index = (unsigned)devices->count;
            device.platform_index = platform;
            RESERVE(devices->item, capacity, devices->count + 1);
            devices->item[devices->count++] = device;
        }
        mark_duplicates(devices, first);
    }
    if (!has_gpu(devices))
        devices->hint = drivers_hint("", drivers_have_nvidia());
    if (devices->count)
        return true;
    error_set(error, STATUS_FAILURE,
              "no OpenCL device was found; install your GPU's OpenCL driver, or "
              "pocl-opencl-icd to run on the CPU, or use --device reference");
    return explain(devices, error);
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
    free(devices->hint);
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
    int named = text_find(spec, SPEC_NAMES);
    if (!found && named == SPEC_GPU)
        explain(devices, error);
    if (named != SPEC_AUTO) {
        free(devices->hint);
        devices->hint = NULL;
    }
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
