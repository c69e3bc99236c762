/* `chips devices`: lists the devices that can play games. */
#include "cli/command.h"

#include "base/grid.h"
#include "base/text.h"
#include "engine/device/devices.h"
#include "study/results/history.h"

#include <stdlib.h>
#include <string.h>

static void print_devices(const struct backends *list) {
    struct grid grid = {.left = 5};
    grid_header(&grid, (const char *const[]){"index", "type", "name", "platform", "driver", "units",
                                             "memory", "same as", NULL});
    for (size_t i = 0; i < list->count; i++) {
        const struct device_info *device = &list->item[i]->info;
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

static void warn_of_missing_devices(const struct backends *list, const struct observer *observer) {
    if (list->hint)
        observer_tell(observer, URGENCY_WARNING, "%s", list->hint);
    for (size_t i = 0; i < list->count; i++) {
        const char *why = list->item[i]->defect;
        if (why && !(list->hint && strcmp(why, list->hint) == 0))
            observer_tell(observer, URGENCY_WARNING, "%s", why);
    }
}

static bool list_devices(struct invocation *invocation) {
    struct backends list;
    devices_prepare((struct device_request){"gpu", .local_rank = -1});
    bool found = devices_list(&list, true, &invocation->error);
    if (invocation->options.value[OPTION_JSON]) {
        json_t *array = json_array();
        for (size_t i = 0; i < list.count; i++) {
            json_t *json = describe_device(&list.item[i]->info);
            json_object_set_new(json, "usable", json_boolean(!list.item[i]->defect));
            json_array_append_new(array, json);
        }
        command_print_json(array);
    } else if (found) {
        print_devices(&list);
    }

    if (found)
        warn_of_missing_devices(&list, &invocation->observer);
    backends_free(&list);
    return found;
}

const struct command DEVICES_COMMAND = {
    "devices",       "",           0, 0, TAKES(JSON), "list the GPUs and CPUs that can play games",
    "chips devices", list_devices,
};
