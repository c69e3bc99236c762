#include "schedule/crew.h"

#include "base/text.h"

#include <stdlib.h>
#include <strings.h>

bool crew_find(struct crew *crew, struct crew_request request, struct error *error) {
    if (strcasecmp(request.spec, "reference") == 0) {
        crew->count = 1;
        return true;
    }
    devices_prepare(request.local_rank);
    if (!devices_find(&crew->devices, error) ||
        !devices_select(&crew->devices, request.spec, error))
        return false;
    crew->first = request.local_rank < 0 ? 0 : (size_t)request.local_rank % crew->devices.count;
    crew->count = request.local_rank < 0 ? crew->devices.count : 1;
    return true;
}

void crew_free(struct crew *crew) {
    devices_free(&crew->devices);
}

void crew_warn(const struct crew *crew, const struct observer *observer) {
    if (crew->count && crew->devices.hint)
        observer_tell(observer, URGENCY_WARNING, "%s", crew->devices.hint);
}

const struct device *crew_device(const struct crew *crew, size_t member) {
    return crew->devices.count ? &crew->devices.item[crew->first + member] : NULL;
}

char *crew_label(const json_t *device) {
    const json_t *index = json_object_get(device, "index"), *rank = json_object_get(device, "rank");
    const char *name = json_string_value(json_object_get(device, "name"));
    char *label = index  ? text_format("device %lld (%s)", json_integer_value(index), name)
                  : name ? text_format("the %s", name)
                         : text_copy("the device");
    if (rank)
        text_append(&label, " of rank %lld", json_integer_value(rank));
    return label;
}

bool crew_blame(const struct device *device, struct error *error) {
    json_t *described = device_describe(device);
    char *label = crew_label(described);
    error_prefix(error, "%s", label);
    free(label);
    json_decref(described);
    return false;
}
