/* The embedded kernels, built for one device. There are a few variants, and none depends on a
 * point. */
#ifndef CHIPS_OPENCL_PROGRAM_H
#define CHIPS_OPENCL_PROGRAM_H

#include "opencl/opencl.h"

/* A device that is open for use. */
struct context {
    cl_device_id device;
    cl_context handle;
    cl_command_queue queue;
    bool is_cpu;
};

/* Starts zeroed. */
struct buffer {
    cl_mem handle;
    size_t size;
    void *memory; /* If it is the host's. */
};

/* Replaces the buffer, and loses what it held, if it is too small. */
bool buffer_reserve(struct buffer *buffer, const struct context *context, size_t size,
                    struct error *error);

void buffer_free(struct buffer *buffer);

struct program {
    cl_program handle;
    cl_kernel play;
    size_t max_work_group; /* Of `play`. */
};

/* Builds a variant, and fails with STATUS_CHECK unless it gives Philox's known answers. */
bool program_build(struct program *program, const struct context *context, unsigned variant,
                   struct error *error);
void program_release(struct program *program);

/* Runs the ceiling benchmark's kernel over `items` work-items, and waits for their sums. */
bool program_probe(const struct program *program, const struct context *context, uint64_t seed,
                   size_t items, size_t work_group, uint32_t *sums, struct error *error);

#endif
