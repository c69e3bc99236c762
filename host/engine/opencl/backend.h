/* The OpenCL implementation of struct backend (engine/sim/backend.h). */
#ifndef CHIPS_ENGINE_OPENCL_BACKEND_H
#define CHIPS_ENGINE_OPENCL_BACKEND_H

#include "base/digest.h"
#include "engine/sim/backend.h"

/* Adds a back end for each device of each driver, and sets the list's hint. */
void opencl_list(struct backends *list);

/* A hash of the kernels' source, which tells whether two builds play with the same code. */
struct digest opencl_source_digest(void);

#endif
