/* A device that runs the kernels on a back end, and checks them against the reference engine. The
 * first time that a job takes a new code path through a kernel, a sample of games is played by both
 * and compared. A job that has no exact answer is also sampled at its start, and every few seconds
 * after that. */
#ifndef CHIPS_DEVICE_CHECKED_H
#define CHIPS_DEVICE_CHECKED_H

#include "sim/backend.h"

/* Takes over the back end. That is not called until the device is first used, so this function
 * neither blocks nor fails. */
struct device *checked_open(struct backend *backend, struct device_options options,
                            struct cache *cache);

#endif
