/* One buffer on a device for the tables of all the jobs in a launch. What is there stays until the
 * room is needed, so a long job is sent once. */
#ifndef CHIPS_OPENCL_ARENA_H
#define CHIPS_OPENCL_ARENA_H

#include "opencl/program.h"
#include "sim/tables.h"

/* Starts zeroed. */
struct arena {
    struct buffer buffer;
    struct {
        struct digest key;
        uint32_t line;
    } * residents;
    size_t count, capacity;
    size_t used_bytes;
};

/* Makes sure that all these tables are there, and sets the line at which each starts. The copying
 * may still be queued when this returns, so the tables must last until the queue has finished. */
bool arena_admit(struct arena *arena, const struct context *context,
                 const struct tables *const *tables, size_t count, uint32_t *lines,
                 struct error *error);

void arena_free(struct arena *arena);

#endif
