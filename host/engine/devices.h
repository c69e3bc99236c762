/* The machine's OpenCL devices, and the choice among them. */
#ifndef CHIPS_ENGINE_DEVICES_H
#define CHIPS_ENGINE_DEVICES_H

#include "base/error.h"

#include <jansson.h>
#include <stdint.h>

struct device {
    void *handle;
    unsigned index;
    char *name;
    char *platform;
    char *driver;
    char *version;
    const char *type;    /* "gpu", "cpu" or "other". */
    bool is_cpu;         /* A CPU and nothing else: simulators claim every type. */
    bool borrows_caller; /* Intel's CPU runtime leaves a core idle unless a thread waits for it. */
    unsigned units;
    uint64_t memory;
    uint64_t local_memory;
    size_t max_work_group;
    char address[40]; /* Its UUID or PCI address, or empty. */
    int same_as;      /* The earlier index under which it also appears, or -1. */
};

struct devices {
    struct device *item;
    size_t count;
};

/* Gives PoCL a cache that it can write to and that no other rank shares, unless the user chose one.
 * Call it before any thread starts. `local_rank` is -1 outside MPI. */
void devices_prepare(int local_rank);

/* Fails, with the remedy, if there is none. */
bool devices_find(struct devices *devices, struct error *error);
void devices_free(struct devices *devices);

/* Whether `spec` is a well-formed value for --device. This does not start OpenCL. */
bool devices_check_spec(const char *spec, struct error *error);

/* Keeps only the devices that `spec` names. */
bool devices_select(struct devices *devices, const char *spec, struct error *error);

/* NULL describes the reference engine. */
json_t *device_describe(const struct device *device);

#endif
