/* This process's engines, as --device and --kernel ask for them. */
#ifndef CHIPS_RUN_CREW_H
#define CHIPS_RUN_CREW_H

#include "base/observer.h"
#include "opencl/engine.h"

struct crew_request {
    const char *spec;
    struct engine_options options;
    int local_rank; /* Under MPI, it picks one of the devices; otherwise -1. */
};

/* Starts zeroed. */
struct crew {
    struct devices devices; /* Empty for the reference engine. */
    size_t first;
    size_t count;
};

bool crew_find(struct crew *crew, struct crew_request request, struct error *error);
void crew_free(struct crew *crew);

/* Warns if --device auto seems to have missed a GPU. */
void crew_warn(const struct crew *crew, const struct observer *observer);

/* NULL is the reference engine. */
const struct device *crew_device(const struct crew *crew, size_t member);

/* "device 0 (NAME)", from device_describe()'s JSON. The caller frees it. */
char *crew_label(const json_t *device);

/* Names the device in an error. Returns false. */
bool crew_blame(const struct device *device, struct error *error);

#endif
