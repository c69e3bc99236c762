/* The arena is one buffer on a device for the tables of all the jobs in a launch. Tables stay there
 * until the room is needed, so a long job is sent once. */
#ifndef CHIPS_DEVICE_ARENA_H
#define CHIPS_DEVICE_ARENA_H

#include "sim/backend.h"
#include "sim/tables.h"

/* The record of which tables are in the arena. It starts zeroed; free `residents` when done. */
struct arena {
    struct {
        struct digest key;
        uint32_t line;
    } * residents;
    size_t count, capacity;
    size_t used_bytes, buffer_bytes;
};

/* Uploads those of `tables` that are not in the arena yet, and sets `lines` to the offset of each.
 * The copies may still be queued when this returns, so the tables must last until the launch's
 * counters are read. */
bool arena_admit(struct arena *arena, struct backend *backend, const struct tables *const *tables,
                 size_t count, uint32_t *lines, struct error *error);

#endif
