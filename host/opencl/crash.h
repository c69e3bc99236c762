/* A CPU driver runs kernels inside this process, so its faults are the process's. They end in a
 * line that names the device and the kernel shape, and in status 1. */
#ifndef CHIPS_OPENCL_CRASH_H
#define CHIPS_OPENCL_CRASH_H

#include "sim/device.h"

struct crash_note;

/* From here to crash_end(), a fault is put down to the device. Outside, it takes its usual course.
 */
struct crash_note *crash_begin(const struct device_info *device, const char *shape);
void crash_end(struct crash_note *note);

#endif
