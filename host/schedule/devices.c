#include "schedule/devices.h"

#include "base/memory.h"
#include "device/checked.h"
#include "opencl/backend.h"
#include "opencl/binaries.h"
#include "opencl/choice.h"
#include "opencl/environment.h"
#include "sim/reference.h"

#include <strings.h>

static bool wants_reference(struct device_request request) {
    return strcasecmp(request.spec, "reference") == 0;
}

void devices_prepare(struct device_request request) {
    if (!wants_reference(request))
        environment_prepare(request.local_rank);
}

/* Under MPI, each rank opens one device, and the ranks of a node take the devices round-robin. */
static void open_chosen(struct devices *devices, const struct adapters *adapters,
                        const struct choice *choice, struct device_request request,
                        struct cache *cache) {
    size_t chosen = 0;
    for (size_t i = 0; i < adapters->count; i++)
        chosen += choice->is_chosen[i];
    devices->item = NEW_ARRAY(struct device *, chosen);
    for (size_t i = 0, turn = 0; turn < chosen; turn += choice->is_chosen[i++])
        if (choice->is_chosen[i] &&
            (request.local_rank < 0 || (size_t)request.local_rank % chosen == turn))
            devices->item[devices->count++] =
                checked_open(opencl_open(&adapters->item[i]), request.options, cache);
    if (choice->fallback)
        devices->fallback = checked_open(opencl_open(choice->fallback), request.options, cache);
}

bool devices_open(struct devices *devices, struct device_request request, struct cache *cache,
                  const struct observer *observer, struct error *error) {
    if (wants_reference(request)) {
        *devices = (struct devices){NEW(struct device *), 1, NULL};
        devices->item[0] = reference_open(cache);
        return true;
    }
    struct adapters adapters;
    struct choice choice = {0};
    bool found =
        adapters_find(&adapters, error) && choice_make(&choice, &adapters, request.spec, error);
    if (found && choice.is_automatic && adapters.hint)
        observer_tell(observer, URGENCY_WARNING, "%s", adapters.hint);
    if (found)
        open_chosen(devices, &adapters, &choice, request, cache);
    free(choice.is_chosen);
    adapters_free(&adapters);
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
