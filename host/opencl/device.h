/* An OpenCL device. The first use of a kernel builds it and plays a sample against the reference
 * engine. So does a job that needs samples, at its start and every few seconds. */
#ifndef CHIPS_OPENCL_DEVICE_H
#define CHIPS_OPENCL_DEVICE_H

#include "opencl/adapters.h"

/* The driver is not called until the device is first used, so this neither blocks nor fails. */
struct device *opencl_open(const struct adapter *adapter, struct device_options options,
                           struct cache *cache);

#endif
