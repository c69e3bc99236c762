/* Builds a variant of the embedded kernels for one device. */
#ifndef CHIPS_OPENCL_PROGRAM_H
#define CHIPS_OPENCL_PROGRAM_H

#include "opencl/adapters.h"
#include "opencl/opencl.h"

/* Uses the binary that an earlier run saved, or else compiles the source and saves its binary.
 * Returns NULL on failure, with the build log in the error message. */
cl_program program_build(const struct adapter *adapter, cl_context context, unsigned variant,
                         struct error *error);

/* Made by cmake/embed_kernels.cmake. */
extern const char CPU_SOURCE[], GPU_SOURCE[];

#endif
