/* Turns a crash inside a driver into an error message. A CPU driver runs kernels inside this
 * process, so a fault there kills the process. The handler prints a line that names the device and
 * the kernel, and exits with status 1. */
#ifndef CHIPS_ENGINE_OPENCL_CRASH_H
#define CHIPS_ENGINE_OPENCL_CRASH_H

#include "engine/sim/device.h"

struct crash_marker;

/* Until crash_end(), any fault is blamed on this device. At other times, a fault takes its usual
 * course. `advice` is one more remedy for the message. */
struct crash_marker *crash_begin(const struct device_info *device, const char *kernel_kind,
                                 const char *advice);
void crash_end(struct crash_marker *marker);

#endif
