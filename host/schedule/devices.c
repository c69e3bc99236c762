#include "schedule/devices.h"

#include "base/memory.h"
#include "opencl/device.h"
#include "sim/reference.h"

#include <strings.h>

static bool wants_reference(struct device_request request) {
    return strcasecmp(request.spec, "reference") == 0;
}

void devices_prepare(struct device_request request) {
    if (!wants_reference(request))
        adapters_prepare(request.local_rank);
}

bool devices_open(struct devices *devices, struct device_request request, struct cache *cache,
                  const struct observer *observer, struct error *error) {
    if (wants_reference(request)) {
        *devices = (struct devices){NEW(struct device *), 1};
        devices->item[0] = reference_open(cache);
        return true;
    }
    struct adapters adapters;
    bool found = adapters_find(&adapters, error) && adapters_select(&adapters, request.spec, error);
    if (found && adapters.hint)
        observer_tell(observer, URGENCY_WARNING, "%s", adapters.hint);
    devices->item = NEW_ARRAY(struct device *, adapters.count);
    for (size_t i = 0; found && i < adapters.count; i++)
        if (request.local_rank < 0 || (size_t)request.local_rank % adapters.count == i)
            devices->item[devices->count++] =
                opencl_open(&adapters.item[i], request.options, cache);
    adapters_free(&adapters);
    return found;
}

void devices_close(struct devices *devices) {
    for (size_t i = 0; i < devices->count; i++)
        devices->item[i]->destroy(devices->item[i]);
    free(devices->item);
    *devices = (struct devices){0};
}
