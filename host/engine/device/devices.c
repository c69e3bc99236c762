#include "engine/device/devices.h"

#include "base/memory.h"
#include "base/os.h"
#include "base/text.h"
#include "base/thread.h"
#include "engine/builtin/backend.h"
#include "engine/opencl/backend.h"
#include "engine/opencl/cache_folder.h"
#include "engine/opencl/environment.h"
#include "engine/sim/reference.h"

#include <string.h>
#include <strings.h>

static const char *const SPEC_NAMES[] = {"auto", "gpu", "cpu", "builtin", "reference", NULL};
enum { SPEC_NUMBERS = -1, SPEC_AUTO, SPEC_GPU, SPEC_CPU, SPEC_BUILTIN };

bool devices_check_spec(const char *spec, struct error *error) {
    size_t length = strlen(spec);
    bool is_list = length && strspn(spec, "0123456789,") == length && spec[0] != ',' &&
                   spec[length - 1] != ',' && !strstr(spec, ",,");
    return is_list || text_find(spec, SPEC_NAMES) >= 0 ||
           FAIL(error, STATUS_USAGE,
                "--device %s: use auto, gpu, cpu, builtin, reference, or indices from 'chips "
                "devices' such as 0,2",
                spec);
}

static bool wants_gpu_kernel(struct device_options options) {
    return options.kernel_kind == KERNEL_GPU ||
           (options.work_group && options.kernel_kind != KERNEL_CPU);
}

bool devices_need_opencl(struct device_request request) {
    int named = text_find(request.spec, SPEC_NAMES);
    if (named != SPEC_AUTO && named != SPEC_CPU)
        return named < SPEC_BUILTIN;
    return !builtin_exists() || wants_gpu_kernel(request.options) ||
           (named == SPEC_AUTO && environment_may_have_gpu());
}

static bool add_hint(const struct backends *list, struct error *error) {
    if (list->hint)
        text_append(&error->message, "\n  %s", list->hint);
    return false;
}

static bool fail_for_driver(const struct backends *list, const char *lack, struct error *error) {
    if (environment_check_pocl(error))
        error_set(
            error, STATUS_FAILURE, "%s; %s --device reference", lack,
            OS_ADVICE(
                "install your GPU's OpenCL driver, or pocl-opencl-icd to run on the CPU, or use",
                "use --device builtin or",
                "install the graphics driver from your GPU's maker, which has OpenCL, or use "
                "--device builtin or"));
    return add_hint(list, error);
}

bool devices_list(struct backends *list, bool with_opencl, struct error *error) {
    *list = (struct backends){0};
    if (with_opencl)
        opencl_list(list);
    if (!builtin_list(list, error))
        return false;
    for (size_t i = 0; with_opencl && i < list->count; i++)
        list->item[i]->info.index = (int)i;
    if (list->count || with_opencl)
        return list->count || fail_for_driver(list, "no OpenCL device was found", error);
    return FAIL(error, STATUS_FAILURE,
                "this build has no built-in device; build it with Clang, or use --device auto");
}

static bool choose_by_index(const struct backends *list, const char *spec, bool *chosen,
                            struct error *error) {
    while (*spec) {
        char *end;
        unsigned long index = strtoul(spec, &end, 10);
        spec = end + (*end == ',');
        if (index >= list->count)
            return FAIL(error, STATUS_USAGE,
                        "there is no device %lu; 'chips devices' lists devices 0 to %zu", index,
                        list->count - 1);
        if (list->item[index]->defect)
            return FAIL(error, STATUS_FAILURE, "%s", list->item[index]->defect);
        chosen[index] = true;
    }
    return true;
}

static bool is_candidate(const struct backend *backend, const char *type) {
    return strcmp(backend->info.type, type) == 0 && backend->info.same_as < 0 && !backend->defect;
}

/* Microsoft's layer over Direct3D lists every card a second time, with nothing to tell which it is.
 */
static bool is_layered(const struct backend *backend) {
    return strcmp(backend->info.platform, "OpenCLOn12") == 0;
}

/* Chooses every device of a type, and returns whether there is one. A layered one is a last resort.
 */
static bool choose_all(const struct backends *list, const char *type, bool *chosen) {
    bool any = false;
    for (int layered = 0; !any && layered < 2; layered++)
        for (size_t i = 0; i < list->count; i++)
            any |= chosen[i] =
                is_candidate(list->item[i], type) && is_layered(list->item[i]) == layered;
    return any;
}

/* Several CPU devices are the same cores, so only one is taken. A driver that emulates a GPU on
 * them is far slower than the others. */
static int best_cpu(const struct backends *list, struct device_options options) {
    int best = NO_INDEX;
    for (int i = 0; i < (int)list->count; i++) {
        const struct backend *backend = list->item[i];
        if (device_is_builtin(&backend->info))
            return wants_gpu_kernel(options) ? best : i;
        if (is_candidate(backend, "cpu") &&
            (best < 0 || backend->traits.is_cpu > list->item[best]->traits.is_cpu))
            best = i;
    }
    return best;
}

/* The built-in device is the last in the list, if it is there at all. */
static bool check_kernel(const struct backends *list, struct device_options options,
                         const bool *chosen, struct error *error) {
    size_t last = list->count - 1;
    return !chosen[last] || !device_is_builtin(&list->item[last]->info) ||
           !wants_gpu_kernel(options) ||
           FAIL(error, STATUS_USAGE,
                "the built-in device has only the CPU kernel; leave out --kernel gpu and "
                "--work-group, or choose an OpenCL device");
}

bool devices_choose(const struct backends *list, struct device_request request, bool *chosen,
                    int *fallback, struct error *error) {
    int named = text_find(request.spec, SPEC_NAMES);
    int cpu = named == SPEC_BUILTIN ? 0 : best_cpu(list, request.options);
    if (named == SPEC_NUMBERS)
        return choose_by_index(list, request.spec, chosen, error) &&
               check_kernel(list, request.options, chosen, error);
    if (named <= SPEC_GPU && choose_all(list, "gpu", chosen)) {
        *fallback = named == SPEC_AUTO ? cpu : NO_INDEX;
        return true;
    }
    if (named == SPEC_GPU) {
        error_set(error, STATUS_FAILURE,
                  "no OpenCL GPU was found; see 'chips devices', or leave out --device gpu to play "
                  "on the CPU");
        return add_hint(list, error);
    }
    if (cpu >= 0) {
        chosen[cpu] = true;
        return check_kernel(list, request.options, chosen, error);
    }

    return (named == SPEC_AUTO && choose_all(list, "other", chosen)) ||
           fail_for_driver(list,
                           wants_gpu_kernel(request.options)
                               ? "--kernel gpu and --work-group need an OpenCL device"
                               : "no OpenCL device can run the kernels",
                           error);
}

void devices_prepare(struct device_request request) {
    if (devices_need_opencl(request))
        environment_prepare(request.local_rank);
}

static struct device *take(struct backends *list, size_t index, struct device_request request,
                           struct stand_in *stand_in, struct cache *cache) {
    struct device *device = checked_open(list->item[index], request.options, stand_in, cache);
    list->item[index] = NULL;
    return device;
}

/* Under MPI, each rank opens one device, and the ranks of a node take the devices round-robin. */
static bool open_chosen(struct devices *devices, struct backends *list,
                        struct device_request request, struct cache *cache, struct error *error) {
    bool *is_chosen = NEW_ARRAY(bool, list->count);
    int fallback = NO_INDEX;
    bool found = devices_choose(list, request, is_chosen, &fallback, error);
    size_t chosen = 0;
    for (size_t i = 0; found && i < list->count; i++)
        chosen += is_chosen[i];
    if (fallback != NO_INDEX) {
        devices->fallback = NEW(struct stand_in);
        *devices->fallback =
            (struct stand_in){take(list, (size_t)fallback, request, NULL, cache), lock_create()};
    }

    devices->item = found ? NEW_ARRAY(struct device *, chosen) : NULL;
    for (size_t i = 0, turn = 0; turn < chosen; turn += is_chosen[i++])
        if (is_chosen[i] && (request.local_rank < 0 || (size_t)request.local_rank % chosen == turn))
            devices->item[devices->count++] = take(list, i, request, devices->fallback, cache);
    free(is_chosen);
    return found;
}

bool devices_open(struct devices *devices, struct device_request request, struct cache *cache,
                  const struct observer *observer, struct error *error) {
    if (strcasecmp(request.spec, "reference") == 0) {
        *devices = (struct devices){NEW(struct device *), 1, NULL};
        devices->item[0] = reference_open(cache);
        return true;
    }
    struct backends list;
    bool found = devices_list(&list, devices_need_opencl(request), error) &&
                 open_chosen(devices, &list, request, cache, error);
    if (found && list.hint && strcasecmp(request.spec, "auto") == 0)
        observer_tell(observer, URGENCY_WARNING, "%s", list.hint);
    backends_free(&list);
    return found;
}

static void close_device(struct device *device) {
    if (device && !device->is_abandoned)
        device->destroy(device);
}

void devices_close(struct devices *devices) {
    for (size_t i = 0; i < devices->count; i++)
        close_device(devices->item[i]);
    if (devices->fallback) {
        close_device(devices->fallback->device);
        lock_destroy(devices->fallback->lock);
    }
    free(devices->fallback);
    free(devices->item);
    *devices = (struct devices){0};
}

void devices_distrust(void) {
    binaries_discard();
}
