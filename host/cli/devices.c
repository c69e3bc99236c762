#include "cli/command.h"

#include "base/text.h"
#include "opencl/adapters.h"
#include "results/history.h"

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

static bool list_devices(struct invocation *invocation) {
    struct adapters adapters;
    adapters_prepare(-1);
    bool found = adapters_find(&adapters, &invocation->error);
    if (invocation->options.value[OPTION_JSON]) {
        json_t *list = json_array();
        for (size_t i = 0; i < adapters.count; i++)
            json_array_append_new(list, describe_device(&adapters.item[i].info));
        command_print_json(list);
    } else if (found) {
        print_devices(&adapters);
    }
    if (found && adapters.hint)
        observer_tell(&invocation->observer, URGENCY_WARNING, "%s", adapters.hint);
    adapters_free(&adapters);
    return found;
}

const struct command DEVICES_COMMAND = {
    "devices", "", 0, 0, TAKES(JSON), "list the OpenCL devices", "chips devices", list_devices,
};
