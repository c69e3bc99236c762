/* A device that runs the kernels on a back end, and checks them against the reference engine. The
 * first time that a job takes a new code path through a kernel, a sample of games is played by both
 * and compared. A job that has no exact answer is also sampled at its start, and every few seconds
 * after that. */
#ifndef CHIPS_ENGINE_DEVICE_CHECKED_H
#define CHIPS_ENGINE_DEVICE_CHECKED_H

#include "engine/sim/backend.h"

/* A CPU device that plays the jobs that a GPU cannot. Several GPUs may share it. */
struct stand_in {
    struct device *device;
    struct lock *lock;
};

/* Takes over the back end. That is not called until the device is first used, so this function
 * neither blocks nor fails. `stand_in` may be NULL. */
struct device *checked_open(struct backend *backend, struct device_options options,
                            struct stand_in *stand_in, struct cache *cache);

#endif
