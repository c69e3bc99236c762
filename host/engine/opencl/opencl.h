/* Includes the OpenCL 1.2 API, and wraps its calls so that a failure sets a struct error. */
#ifndef CHIPS_ENGINE_OPENCL_OPENCL_H
#define CHIPS_ENGINE_OPENCL_OPENCL_H

#include "base/error.h"

#define CL_TARGET_OPENCL_VERSION 120
#ifdef __APPLE__
#define CL_SILENCE_DEPRECATION
#include <OpenCL/cl.h>
#else
#include <CL/cl.h>
#endif

/* Returns whether `code` is CL_SUCCESS. If not, it sets an error that names the failed call. */
bool opencl_ok(cl_int code, const char *call, struct error *error);

/* Calls an OpenCL function that returns a status code, and checks that code. */
#define OPENCL(error, function, ...) opencl_ok(function(__VA_ARGS__), #function, error)

#define OPENCL_ARGUMENT(error, kernel, index, value)                                               \
    OPENCL(error, clSetKernelArg, kernel, index, sizeof(__typeof__(value)), &(value))

#endif
