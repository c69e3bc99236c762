/* The embedded kernels, built for one device. There are a few variants, and none depends on a
 * point. */
#ifndef CHIPS_OPENCL_PROGRAM_H
#define CHIPS_OPENCL_PROGRAM_H

#include "opencl/opencl.h"

/* The bits of a variant. With none, it is the GPU shape on a graph. gpu_board.cl explains all but
 * the first two. */
enum {
    VARIANT_CPU = 1 << 0,
    VARIANT_DIRECT = 1 << 1,
    VARIANT_TWO_D6 = 1 << 2,
    VARIANT_CHOICES = 1 << 3,
    VARIANT_TRAINING = 1 << 4,
    VARIANT_LOCAL_TABLE = 1 << 5,
    VARIANT_LOCAL_TALLIES = 1 << 6,
    VARIANT_NARROW = 1 << 7,
    VARIANTS = 1 << 8,
};

/* A device that is open for use. */
struct context {
    cl_device_id device;
    cl_context handle;
    cl_command_queue queue;
};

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
