#include "opencl/adapters.h"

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
enum { MAX_PLATFORMS = 32, MAX_PLATFORM_DEVICES = 256 };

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

void adapters_prepare(int local_rank) {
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

static void tidy(char *text) {
    size_t length = strlen(text);
    while (length && isspace((unsigned char)text[length - 1]))
        text[--length] = '\0';
    for (char *c = text; *c; c++)
        if (!isprint((unsigned char)*c))
            *c = '?';
    size_t blanks = strspn(text, " ");
    memmove(text, text + blanks, length + 1 - blanks);
}

static void read_text(cl_device_id handle, cl_device_info what, char text[MAX_INFO]) {
    clGetDeviceInfo(handle, what, MAX_INFO - 1, text, NULL);
    tidy(text);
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

static void read_identity(struct adapter *adapter) {
    if (has_extension(adapter->handle, "cl_khr_device_uuid"))
        clGetDeviceInfo(adapter->handle, DEVICE_UUID, IDENTITY_BYTES,
                        adapter->identity[IDENTITY_UUID], NULL);
    if (has_extension(adapter->handle, "cl_khr_pci_bus_info"))
        clGetDeviceInfo(adapter->handle, DEVICE_PCI_BUS_INFO, IDENTITY_BYTES,
                        adapter->identity[IDENTITY_PCI], NULL);
}

static struct adapter read_device(cl_platform_id platform, cl_device_id handle) {
    struct adapter adapter = {.info = {.same_as = NO_INDEX}, .handle = handle};
    clGetPlatformInfo(platform, CL_PLATFORM_NAME, MAX_INFO - 1, adapter.info.platform, NULL);
    tidy(adapter.info.platform);
    read_text(handle, CL_DEVICE_NAME, adapter.info.name);
    read_text(handle, CL_DRIVER_VERSION, adapter.info.driver);
    read_text(handle, CL_DEVICE_VERSION, adapter.info.version);
    cl_device_type type = 0;
    clGetDeviceInfo(handle, CL_DEVICE_TYPE, sizeof type, &type, NULL);
    clGetDeviceInfo(handle, CL_DEVICE_MAX_COMPUTE_UNITS, sizeof adapter.info.units,
                    &adapter.info.units, NULL);
    clGetDeviceInfo(handle, CL_DEVICE_GLOBAL_MEM_SIZE, sizeof adapter.info.memory,
                    &adapter.info.memory, NULL);
    clGetDeviceInfo(handle, CL_DEVICE_LOCAL_MEM_SIZE, sizeof adapter.info.local_memory,
                    &adapter.info.local_memory, NULL);
    clGetDeviceInfo(handle, CL_DEVICE_MAX_WORK_GROUP_SIZE, sizeof adapter.info.max_work_group,
                    &adapter.info.max_work_group, NULL);
    adapter.info.units = adapter.info.units ? adapter.info.units : 1;
    adapter.is_cpu = (type & CL_DEVICE_TYPE_CPU) && !(type & CL_DEVICE_TYPE_GPU);
    snprintf(adapter.info.type, sizeof adapter.info.type, "%s",
             type & CL_DEVICE_TYPE_GPU ? "gpu"
             : adapter.is_cpu          ? "cpu"
                                       : "other");
    if (!adapter.is_cpu)
        read_identity(&adapter);
    return adapter;
}

static bool share_identity(const struct adapter *a, const struct adapter *b, int kind) {
    return memcmp(a->identity[kind], (uint8_t[IDENTITY_BYTES]){0}, IDENTITY_BYTES) != 0 &&
           memcmp(a->identity[kind], b->identity[kind], IDENTITY_BYTES) == 0;
}

static bool platform_lists(const struct adapters *adapters, unsigned platform, int original) {
    for (size_t i = 0; i < adapters->count; i++)
        if (adapters->item[i].platform_index == platform &&
            ((int)i == original || adapters->item[i].info.same_as == original))
            return true;
    return false;
}

/* The stacks of one card share a PCI address, so what one platform lists is always distinct, and
 * pairs one to one with what another lists. A UUID is the better evidence, and goes first. */
static void mark_duplicates(struct adapters *adapters, size_t first_of_platform) {
    for (int kind = 0; kind < IDENTITIES; kind++) {
        for (size_t i = first_of_platform; i < adapters->count; i++) {
            struct adapter *adapter = &adapters->item[i];
            for (size_t earlier = 0; adapter->info.same_as < 0 && earlier < first_of_platform;
                 earlier++) {
                const struct adapter *other = &adapters->item[earlier];
                int original = other->info.same_as < 0 ? (int)earlier : other->info.same_as;
                if (share_identity(adapter, other, kind) &&
                    !platform_lists(adapters, adapter->platform_index, original))
                    adapter->info.same_as = original;
            }
        }
    }
}

static bool has_gpu(const struct adapters *adapters) {
    for (size_t i = 0; i < adapters->count; i++)
        if (strcmp(adapters->item[i].info.type, "gpu") == 0)
            return true;
    return false;
}

/* Adds the hint to an error that has been set. Returns false. */
static bool explain(const struct adapters *adapters, struct error *error) {
    if (adapters->hint)
        text_append(&error->message, "\n  %s", adapters->hint);
    return false;
}

bool adapters_find(struct adapters *adapters, struct error *error) {
    cl_platform_id platforms[MAX_PLATFORMS];
    cl_uint platform_count = 0;
    size_t capacity = 0;
    *adapters = (struct adapters){0};
    if (clGetPlatformIDs(MAX_PLATFORMS, platforms, &platform_count) != CL_SUCCESS)
        platform_count = 0;
    for (cl_uint platform = 0; platform < platform_count && platform < MAX_PLATFORMS; platform++) {
        cl_device_id handles[MAX_PLATFORM_DEVICES];
        cl_uint count = 0;
        if (clGetDeviceIDs(platforms[platform], CL_DEVICE_TYPE_ALL, MAX_PLATFORM_DEVICES, handles,
                           &count) != CL_SUCCESS)
            continue;
        size_t first = adapters->count;
        for (cl_uint i = 0; i < count && i < MAX_PLATFORM_DEVICES; i++) {
            struct adapter adapter = read_device(platforms[platform], handles[i]);
            adapter.info.index = (int)adapters->count;
            adapter.platform_index = platform;
            RESERVE(adapters->item, capacity, adapters->count + 1);
            adapters->item[adapters->count++] = adapter;
        }
        mark_duplicates(adapters, first);
    }
    if (!has_gpu(adapters))
        adapters->hint = drivers_hint("", drivers_have_nvidia());
    if (adapters->count)
        return true;
    const char *cache = getenv("POCL_CACHE_DIR"); /* PoCL hides its devices if this is unusable. */
    if (cache && *cache &&
        !(file_make_folder(cache, error) &&
          (access(cache, W_OK) == 0 || file_fail(error, "write to", cache)))) {
        error_prefix(error, "no OpenCL device was found, and PoCL cannot use POCL_CACHE_DIR=%s",
                     cache);
        return explain(adapters, error);
    }
    error_set(error, STATUS_FAILURE,
              "no OpenCL device was found; install your GPU's OpenCL driver, or "
              "pocl-opencl-icd to run on the CPU, or use --device reference");
    return explain(adapters, error);
}

void adapters_free(struct adapters *adapters) {
    free(adapters->item);
    free(adapters->hint);
    *adapters = (struct adapters){0};
}

bool adapters_check_spec(const char *spec, struct error *error) {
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
static bool choose_by_type(const struct adapters *adapters, const char *type, bool *chosen) {
    bool any = false;
    for (size_t i = 0; i < adapters->count; i++) {
        const struct adapter *adapter = &adapters->item[i];
        chosen[i] = strcmp(adapter->info.type, type) == 0 && adapter->info.same_as < 0 &&
                    !(any && adapter->is_cpu);
        any |= chosen[i];
    }
    return any;
}

static bool choose(const struct adapters *adapters, const char *spec, bool *chosen,
                   struct error *error) {
    int named = text_find(spec, SPEC_NAMES);
    if (named < 0)
        return choose_by_index(adapters->count, spec, chosen, error);
    if (named == SPEC_AUTO)
        return choose_by_type(adapters, "gpu", chosen) || choose_by_type(adapters, "cpu", chosen) ||
               choose_by_type(adapters, "other", chosen);
    return choose_by_type(adapters, SPEC_NAMES[named], chosen) ||
           FAIL(error, STATUS_FAILURE,
                "no OpenCL %s was found; 'chips devices' lists what there is, and --device auto "
                "takes the best of it",
                named == SPEC_GPU ? "GPU" : "CPU device");
}

bool adapters_select(struct adapters *adapters, const char *spec, struct error *error) {
    bool *chosen = NEW_ARRAY(bool, adapters->count);
    bool found = choose(adapters, spec, chosen, error);
    int named = text_find(spec, SPEC_NAMES);
    if (!found && named == SPEC_GPU)
        explain(adapters, error);
    if (named != SPEC_AUTO) {
        free(adapters->hint);
        adapters->hint = NULL;
    }
    size_t kept = 0;
    for (size_t i = 0; i < adapters->count; i++) {
        if (found && chosen[i])
            adapters->item[kept++] = adapters->item[i];
    }
    adapters->count = kept;
    free(chosen);
    return found;
}
