/* The OpenCL implementation of struct backend (sim/backend.h). */
#ifndef CHIPS_OPENCL_BACKEND_H
#define CHIPS_OPENCL_BACKEND_H

#include "base/digest.h"
#include "opencl/adapters.h"

/* The driver is not called until `start`, so this neither blocks nor fails. */
struct backend *opencl_open(const struct adapter *adapter);

/* A hash of the kernels' source, which tells whether two builds play with the same code. */
struct digest opencl_source_digest(void);

#endif
