/* The engine's way in to OpenCL. */
#ifndef CHIPS_OPENCL_OPENCL_H
#define CHIPS_OPENCL_OPENCL_H

#include "base/error.h"

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

/* Returns whether `code` is CL_SUCCESS, and otherwise names the call that failed. */
bool opencl_ok(cl_int code, const char *call, struct error *error);

/* Calls a function that returns its status. */
#define OPENCL(error, function, ...) opencl_ok(function(__VA_ARGS__), #function, error)

#define OPENCL_ARGUMENT(error, kernel, index, value)                                               \
    OPENCL(error, clSetKernelArg, kernel, index, sizeof(__typeof__(value)), &(value))

/* NULL on failure. `contents` may be NULL. */
cl_mem opencl_buffer(cl_context context, size_t size, const void *contents, struct error *error);

/* Takes NULL too. */
void opencl_release(cl_mem buffer);

#endif
