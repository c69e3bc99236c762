/* Opens and closes the devices of this process, as the options --device and --kernel ask. */
#ifndef CHIPS_DEVICE_DEVICES_H
#define CHIPS_DEVICE_DEVICES_H

#include "base/observer.h"
#include "device/checked.h"
#include "device/choice.h"

/* Starts zeroed. */
struct devices {
    struct device **item;
    size_t count;
    /* If --device auto chose GPUs, the CPU device that plays what they cannot, and everything
     * should they all fail before playing any games. Otherwise NULL. */
    struct stand_in *fallback;
};

/* Sets the environment variables that drivers will read. Call it before starting any thread that
 * could read the environment. */
void devices_prepare(struct device_request request);

/* Warns if --device auto seems to have missed a GPU. */
bool devices_open(struct devices *devices, struct device_request request, struct cache *cache,
                  const struct observer *observer, struct error *error);
void devices_close(struct devices *devices);

/* Call this after any failed check, so that the next run compiles its kernels again. */
void devices_distrust(void);

#endif
