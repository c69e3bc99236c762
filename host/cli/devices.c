#include "cli/command.h"

#include "base/text.h"

static void print_devices(const struct devices *devices) {
    struct grid grid = {.left = 5};
    grid_header(&grid, (const char *const[]){"index", "type", "name", "platform", "driver", "units",
                                             "memory", "same as", NULL});
    for (const struct device *device = devices->item; device < devices->item + devices->count;
         device++) {
        grid_cell(&grid, "%u", device->index);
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
    struct devices devices;
    devices_prepare(-1);
    bool found = devices_find(&devices, &invocation->error);
    if (invocation->options.value[OPTION_JSON]) {
        json_t *list = json_array();
        for (size_t i = 0; i < devices.count; i++)
            json_array_append_new(list, device_describe(&devices.item[i]));
        command_print_json(list);
    } else if (found) {
        print_devices(&devices);
    }
    if (found && devices.hint)
        observer_tell(&invocation->observer, URGENCY_WARNING, "%s", devices.hint);
    devices_free(&devices);
    return found;
}

const struct command DEVICES_COMMAND = {
    "devices", "", 0, 0, TAKES(JSON), "list the OpenCL devices", "chips devices", list_devices,
};
