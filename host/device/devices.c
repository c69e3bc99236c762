#include "device/devices.h"

#include "base/memory.h"
#include "device/checked.h"
#include "opencl/binaries.h"
#include "opencl/environment.h"
#include "sim/reference.h"

#include <strings.h>

static bool wants_reference(struct device_request request) {
    return strcasecmp(request.spec, "reference") == 0;
}

void devices_prepare(struct device_request request) {
    if (choice_needs_opencl(request))
        environment_prepare(request.local_rank);
}

static struct device *take(struct backends *list, size_t index, struct device_request request,
                           struct cache *cache) {
    struct device *device = checked_open(list->item[index], request.options, cache);
    list->item[index] = NULL;
    return device;
}

/* Under MPI, each rank opens one device, and the ranks of a node take the devices round-robin. */
static void open_chosen(struct devices *devices, struct backends *list,
                        const struct device_choice *choice, struct device_request request,
                        struct cache *cache) {
    size_t chosen = 0;
    for (size_t i = 0; i < list->count; i++)
        chosen += choice->is_chosen[i];
    devices->item = NEW_ARRAY(struct device *, chosen);
    for (size_t i = 0, turn = 0; turn < chosen; turn += choice->is_chosen[i++])
        if (choice->is_chosen[i] &&
            (request.local_rank < 0 || (size_t)request.local_rank % chosen == turn))
            devices->item[devices->count++] = take(list, i, request, cache);
    if (choice->fallback != NO_INDEX)
        devices->fallback = take(list, (size_t)choice->fallback, request, cache);
}

bool devices_open(struct devices *devices, struct device_request request, struct cache *cache,
                  const struct observer *observer, struct error *error) {
    if (wants_reference(request)) {
        *devices = (struct devices){NEW(struct device *), 1, NULL};
        devices->item[0] = reference_open(cache);
        return true;
    }
    struct backends list;
    struct device_choice choice = {0};
    bool found = choice_list(&list, choice_needs_opencl(request), error) &&
                 choice_make(&choice, &list, request, error);
    if (found && choice.is_automatic && list.hint)
        observer_tell(observer, URGENCY_WARNING, "%s", list.hint);
    if (found)
        open_chosen(devices, &list, &choice, request, cache);
    free(choice.is_chosen);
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
    close_device(devices->fallback);
    free(devices->item);
    *devices = (struct devices){0};
}

void devices_distrust(void) {
    binaries_discard();
}
