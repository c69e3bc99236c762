#include "engine/opencl/adapters.h"

#include "base/memory.h"
#include "base/os.h"
#include "base/text.h"
#include "engine/opencl/cache_folder.h"
#include "engine/opencl/environment.h"

#include <ctype.h>
#include <string.h>

/* The queries of cl_khr_device_uuid, cl_khr_pci_bus_info, cl_amd_device_attribute_query and
 * cl_nv_device_attribute_query. Older headers lack some of them. */
enum {
    DEVICE_UUID = 0x106A,
    DEVICE_PCI_BUS_INFO = 0x410F,
    DEVICE_TOPOLOGY_AMD = 0x4037,
    DEVICE_CAPABILITY_MAJOR_NV = 0x4000,
    DEVICE_CAPABILITY_MINOR_NV = 0x4001,
    DEVICE_EXEC_TIMEOUT_NV = 0x4005,
};
enum { TOPOLOGY_IS_PCIE = 1, MAX_PLATFORMS = 32, MAX_PLATFORM_DEVICES = 256 };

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

static cl_uint read_number(cl_device_id handle, cl_device_info what, cl_uint otherwise) {
    clGetDeviceInfo(handle, what, sizeof otherwise, &otherwise, NULL);
    return otherwise;
}

static void read_identity(struct adapter *adapter) {
    cl_device_id handle = adapter->handle;
    uint32_t *pci = adapter->identity[IDENTITY_PCI];
    uint32_t *slot = adapter->identity[IDENTITY_SLOT];
    struct {
        cl_uint type;
        cl_uchar unused[17], bus_device_function[3];
    } topology = {0};
    if (has_extension(handle, "cl_khr_device_uuid"))
        clGetDeviceInfo(handle, DEVICE_UUID, sizeof *adapter->identity,
                        adapter->identity[IDENTITY_UUID], NULL);

    bool has_pci = has_extension(handle, "cl_khr_pci_bus_info") &&
                   clGetDeviceInfo(handle, DEVICE_PCI_BUS_INFO, sizeof *adapter->identity, pci,
                                   NULL) == CL_SUCCESS;
    if (!has_pci && has_extension(handle, "cl_amd_device_attribute_query"))
        clGetDeviceInfo(handle, DEVICE_TOPOLOGY_AMD, sizeof topology, &topology, NULL);
    if (!has_pci && topology.type != TOPOLOGY_IS_PCIE)
        return;
    slot[0] = read_number(handle, CL_DEVICE_VENDOR_ID, 0);
    for (size_t i = 1; i < IDENTITY_WORDS; i++)
        slot[i] = has_pci ? pci[i] : topology.bus_device_function[i - 1];
}

/* Estimates a compute unit's local memory, since OpenCL tells only what one work-group may have. A
 * unit of an AMD or Intel GPU has at least 64 KB. NVIDIA's have had at least 100 KB since compute
 * capability 8.6, 164 KB at 8.0, and 228 KB at 9.0 and 10.0. */
static uint64_t read_unit_local_memory(const struct adapter *adapter) {
    uint64_t least = 64 << 10;
    if (adapter->is_nvidia) {
        cl_uint major = read_number(adapter->handle, DEVICE_CAPABILITY_MAJOR_NV, 0);
        cl_uint minor = read_number(adapter->handle, DEVICE_CAPABILITY_MINOR_NV, 0);
        if (major == 8 && minor == 0)
            least = 164 << 10;
        else if ((major == 9 || major == 10) && minor == 0)
            least = 228 << 10;
        else if (major >= 8)
            least = 100 << 10;
    }
    return adapter->info.local_memory > least ? adapter->info.local_memory : least;
}

static const char *find_defect(cl_device_id handle) {
    char language[MAX_INFO] = "";
    read_text(handle, CL_DEVICE_OPENCL_C_VERSION, language);
    if (!*language) /* OpenCL 1.0 lacks that query. */
        read_text(handle, CL_DEVICE_VERSION, language);
    const char *version = language + strcspn(language, "0123456789");
    if (strncmp(version, "1.0", 3) == 0 || strncmp(version, "1.1", 3) == 0)
        return "has only OpenCL C 1.1 or older, and the kernels need 1.2";
    return read_number(handle, CL_DEVICE_COMPILER_AVAILABLE, CL_TRUE) ? NULL : "has no compiler";
}

static char *explain_defect(const struct device_info *info, const char *defect) {
    char *label = device_label(info);
    char *text = text_format(
        "%s is left out: its driver, %s, %s; %s", label, info->platform, defect,
        OS_ADVICE("for an AMD GPU, install ROCm's OpenCL runtime, or Rusticl from Mesa 23.1 or "
                  "later and set RUSTICL_ENABLE=radeonsi; for another, install its maker's driver",
                  "update macOS", "install the newest graphics driver from its maker"));
    free(label);
    return text;
}

static struct adapter read_device(cl_platform_id platform, cl_device_id handle, int index) {
    struct adapter adapter = {.info = {.index = index, .same_as = NO_INDEX}, .handle = handle};
    struct device_info *info = &adapter.info;
    clGetPlatformInfo(platform, CL_PLATFORM_NAME, MAX_INFO - 1, info->platform, NULL);
    tidy(info->platform);
    read_text(handle, CL_DEVICE_NAME, info->name);
    read_text(handle, CL_DRIVER_VERSION, info->driver);
    read_text(handle, CL_DEVICE_VERSION, info->version);

    cl_device_type type = 0;
    clGetDeviceInfo(handle, CL_DEVICE_TYPE, sizeof type, &type, NULL);
    clGetDeviceInfo(handle, CL_DEVICE_MAX_COMPUTE_UNITS, sizeof info->units, &info->units, NULL);
    clGetDeviceInfo(handle, CL_DEVICE_GLOBAL_MEM_SIZE, sizeof info->memory, &info->memory, NULL);
    clGetDeviceInfo(handle, CL_DEVICE_LOCAL_MEM_SIZE, sizeof info->local_memory,
                    &info->local_memory, NULL);
    clGetDeviceInfo(handle, CL_DEVICE_MAX_WORK_GROUP_SIZE, sizeof info->max_work_group,
                    &info->max_work_group, NULL);
    info->units = info->units ? info->units : 1;

    /* Simulators claim to be every type of device. */
    bool is_cpu = (type & CL_DEVICE_TYPE_CPU) && !(type & CL_DEVICE_TYPE_GPU);
    snprintf(info->type, sizeof info->type, "%s",
             type & CL_DEVICE_TYPE_GPU ? "gpu"
             : is_cpu                  ? "cpu"
                                       : "other");

    /* Mesa's llvmpipe runs on the CPU, but emulates a GPU: it inlines every function and runs
     * work-items in lockstep. It would take many minutes to compile the CPU kernel, and it ends a
     * work-item's loops after 65,535 iterations in all. */
    bool is_llvmpipe = strstr(info->name, "llvmpipe");
    adapter.is_nvidia = has_extension(handle, "cl_nv_device_attribute_query");
    adapter.traits =
        (struct traits){is_cpu && !is_llvmpipe, read_unit_local_memory(&adapter), is_llvmpipe,
                        .builds_in_turn = strstr(info->platform, "Oclgrind")};
    clGetDeviceInfo(handle, CL_DEVICE_MAX_MEM_ALLOC_SIZE, sizeof adapter.traits.largest_buffer,
                    &adapter.traits.largest_buffer, NULL);

    /* Only NVIDIA's driver tells. */
    info->has_watchdog =
        type & CL_DEVICE_TYPE_GPU &&
        (!adapter.is_nvidia || read_number(handle, DEVICE_EXEC_TIMEOUT_NV, CL_TRUE));
    adapter.vector_width = read_number(handle, CL_DEVICE_NATIVE_VECTOR_WIDTH_INT, 0);
    const char *defect = find_defect(handle);
    adapter.defect = defect ? explain_defect(info, defect) : NULL;
    if (!is_cpu && !defect)
        read_identity(&adapter);
    return adapter;
}

static bool has_identity(const struct adapter *adapter, int kind) {
    return memcmp(adapter->identity[kind], (uint32_t[IDENTITY_WORDS]){0},
                  sizeof *adapter->identity) != 0;
}

/* Two whole PCI addresses that differ only in their domains belong to different cards. */
static bool share_identity(const struct adapter *a, const struct adapter *b, int kind) {
    if (kind == IDENTITY_SLOT && has_identity(a, IDENTITY_PCI) && has_identity(b, IDENTITY_PCI))
        return false;
    return has_identity(a, kind) &&
           memcmp(a->identity[kind], b->identity[kind], sizeof *a->identity) == 0;
}

static bool platform_lists(const struct adapters *adapters, unsigned platform, int original) {
    for (size_t i = 0; i < adapters->count; i++)
        if (adapters->item[i].platform_index == platform &&
            ((int)i == original || adapters->item[i].info.same_as == original))
            return true;
    return false;
}

/* Marks the newest platform's adapters that an earlier platform lists too. The tiles of one card
 * share a PCI address, so one platform's adapters are always taken to be distinct, and pair one to
 * one with another's. A UUID is the best evidence, and is tried first. */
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

static char *find_hint(const struct adapters *adapters) {
    const struct adapter *unusable = NULL;
    for (const struct adapter *adapter = adapters->item; adapter < adapters->item + adapters->count;
         adapter++) {
        if (strcmp(adapter->info.type, "gpu") != 0)
            continue;
        if (!adapter->defect)
            return NULL;
        unusable = unusable ? unusable : adapter;
    }

    char *hint = unusable ? text_copy(unusable->defect) : environment_hint();
    /* With no cache, a driver that has no .icd file is not registered, and PoCL may not start. */
    char *trouble = hint || !adapters->count ? cache_folder_trouble() : NULL;
    if (trouble)
        text_append(&trouble, "%s%s", hint ? "; if that is not enough: " : "", hint ? hint : "");
    free(trouble ? hint : NULL);
    return trouble ? trouble : hint;
}

struct adapters adapters_find(void) {
    struct adapters found = {0};
    cl_platform_id platforms[MAX_PLATFORMS];
    cl_uint platform_count = 0;
    size_t capacity = 0;
    if (!environment_has_opencl() ||
        clGetPlatformIDs(MAX_PLATFORMS, platforms, &platform_count) != CL_SUCCESS)
        platform_count = 0;

    for (cl_uint platform = 0; platform < platform_count && platform < MAX_PLATFORMS; platform++) {
        cl_device_id handles[MAX_PLATFORM_DEVICES];
        cl_uint count = 0;
        if (clGetDeviceIDs(platforms[platform], CL_DEVICE_TYPE_ALL, MAX_PLATFORM_DEVICES, handles,
                           &count) != CL_SUCCESS)
            continue;
        size_t first = found.count;
        for (cl_uint i = 0; i < count && i < MAX_PLATFORM_DEVICES; i++) {
            struct adapter adapter = read_device(platforms[platform], handles[i], (int)found.count);
            adapter.platform_index = platform;
            RESERVE(found.item, capacity, found.count + 1);
            found.item[found.count++] = adapter;
        }
        mark_duplicates(&found, first);
    }
    found.hint = find_hint(&found);
    return found;
}
