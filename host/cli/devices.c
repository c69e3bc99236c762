#include "cli/command.h"

#include "base/grid.h"
#include "base/text.h"
#include "opencl/adapters.h"
#include "opencl/environment.h"
#include "results/history.h"

#include <stdlib.h>
#include <string.h>

static void print_devices(const struct adapters *adapters) {
    struct grid grid = {.left = 5};
    grid_header(&grid, (const char *const[]){"index", "type", "name", "platform", "driver", "units",
                                             "memory", "same as", NULL});
    for (size_t i = 0; i < adapters->count; i++) {
        const struct device_info *device = &adapters->item[i].info;
        grid_cell(&grid, "%d", device->index);
        grid_cell(&grid, "%s", device->type);
        grid_cell(&grid, "%s", device->name);
        grid_cell(&grid, "%s", device->platform);
        grid_cell(&grid, "%s", device->driver);
        grid_cell(&grid, "%u", device->units);
        grid_number(&grid, 1, (double)device->memory / (1 << 30), " GiB");
        grid_take(&grid, device->same_as < 0 ? text_copy("") : text_format("%d", device->same_as));
    }
    grid_print(&grid, stdout);
}

static json_t *describe_adapter(const struct adapter *adapter) {
    json_t *json = describe_device(&adapter->info);
    json_object_set_new(json, "usable", json_boolean(!adapter->defect));
    return json;
}

static void warn_of_missing_devices(const struct adapters *adapters,
                                    const struct observer *observer) {
    if (adapters->hint)
        observer_tell(observer, URGENCY_WARNING, "%s", adapters->hint);
    for (size_t i = 0; i < adapters->count; i++) {
        char *why = adapters->item[i].defect ? adapter_explain_defect(&adapters->item[i]) : NULL;
        if (why && !(adapters->hint && strcmp(why, adapters->hint) == 0))
            observer_tell(observer, URGENCY_WARNING, "%s", why);
        free(why);
    }
}

static bool list_devices(struct invocation *invocation) {
    struct adapters adapters;
    environment_prepare(-1);
    bool found = adapters_find(&adapters, &invocation->error);
    if (invocation->options.value[OPTION_JSON]) {
        json_t *list = json_array();
        for (size_t i = 0; i < adapters.count; i++)
            json_array_append_new(list, describe_adapter(&adapters.item[i]));
        command_print_json(list);
    } else if (found) {
        print_devices(&adapters);
    }
    if (found)
        warn_of_missing_devices(&adapters, &invocation->observer);
    adapters_free(&adapters);
    return found;
}

const struct command DEVICES_COMMAND = {
    "devices", "", 0, 0, TAKES(JSON), "list the OpenCL devices", "chips devices", list_devices,
};
