#include "device/devices.h"

#include "base/memory.h"
#include "base/thread.h"
#include "opencl/binaries.h"
#include "opencl/environment.h"
#include "sim/reference.h"

#include <strings.h>

void devices_prepare(struct device_request request) {
    if (choice_needs_opencl(request))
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
    bool found = choice_make(list, request, is_chosen, &fallback, error);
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
    bool found = choice_list(&list, choice_needs_opencl(request), error) &&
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
