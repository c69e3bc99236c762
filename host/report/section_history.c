#include "report/sections.h"

#include "base/json.h"

enum { MOST_ROWS = 100 };

static void add_device_row(struct grid *grid, const json_t *run, const json_t *device) {
    static const char *const RUN_FIELDS[] = {"started", "commit", "shard", NULL};
    static const char *const DEVICE_FIELDS[] = {"rank", "name", "driver", NULL};
    for (const char *const *field = RUN_FIELDS; *field; field++)
        grid_take(grid, json_text(json_object_get(run, *field)));
    for (const char *const *field = DEVICE_FIELDS; *field; field++)
        grid_take(grid, json_text(json_object_get(device, *field)));
    grid_cell(grid, "%s", json_object_get(device, "dropped") ? "dropped" : "");
    grid_cell(grid, "%s", text_grouped(json_field_number(device, "games")).text);
    grid_number(grid, 1, json_field_number(run, "seconds"), "");
}

void section_history(struct page *page, const json_t *history) {
    struct grid grid = {.left = 7};
    grid_header(&grid, (const char *const[]){"started", "commit", "shard", "rank", "device",
                                             "driver", "", "games", "seconds", NULL});
    size_t rows = 0;
    for (size_t i = 0; i < json_array_size(history); i++) {
        const json_t *run = json_array_get(history, i), *devices = json_object_get(run, "devices");
        for (size_t device = 0; device < json_array_size(devices); device++)
            if (rows++ < MOST_ROWS)
                add_device_row(&grid, run, json_array_get(devices, device));
    }
    page_section(page, "What ran where");
    if (rows > MOST_ROWS)
        page_note(page, "The first devices. run.json has them all.");
    if (rows)
        page_grid(page, &grid);
    grid_free(&grid);
}
