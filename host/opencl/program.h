/* Builds a variant of the embedded kernels for one device. */
#ifndef CHIPS_OPENCL_PROGRAM_H
#define CHIPS_OPENCL_PROGRAM_H

#include "opencl/adapters.h"
#include "opencl/opencl.h"

/* Uses the binary that an earlier run kept, or else compiles the source and keeps its binary. NULL
 * on failure, with the build log in the message. */
cl_program program_build(const struct adapter *adapter, cl_context context, unsigned variant,
                         struct error *error);

#endif
