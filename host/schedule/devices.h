/* This process's devices, as --device and --kernel ask for them. */
#ifndef CHIPS_SCHEDULE_DEVICES_H
#define CHIPS_SCHEDULE_DEVICES_H

#include "base/observer.h"
#include "sim/device.h"

struct device_request {
    const char *spec; /* NULL for none at all. */
    struct device_options options;
    int local_rank; /* Under MPI, it picks one of the devices; otherwise -1. */
};

/* Starts zeroed. */
struct devices {
    struct device **item;
    size_t count;
    /* If --device auto took GPUs, the CPU to go on with should they all fail before they have
     * played. Otherwise NULL. */
    struct device *fallback;
};

/* Sets the environment that drivers will read, so call it before any thread starts. */
void devices_prepare(struct device_request request);

/* Warns if --device auto seems to have missed a GPU. */
bool devices_open(struct devices *devices, struct device_request request, struct cache *cache,
                  const struct observer *observer, struct error *error);
void devices_close(struct devices *devices);

#endif
