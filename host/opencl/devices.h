/* The machine's OpenCL devices, and the choice among them. */
#ifndef CHIPS_ENGINE_DEVICES_H
#define CHIPS_ENGINE_DEVICES_H

#include "base/error.h"

#include <jansson.h>
#include <stdint.h>

enum { IDENTITY_UUID, IDENTITY_PCI, IDENTITIES };
enum { IDENTITY_BYTES = 16 };

struct device {
    void *handle;
    unsigned index;
    unsigned platform_index;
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
    uint8_t identity[IDENTITIES][IDENTITY_BYTES]; /* Zeros where the driver does not say. */
    int same_as; /* The earlier index under which another platform lists it, or -1. */
};

struct devices {
    struct device *item;
    size_t count;
    char *hint; /* If a GPU seems to be present and none is listed, the remedy; otherwise NULL. */
};

/* Gives PoCL a cache that it can write to and that no other rank shares, and shows the loader any
 * GPU driver that has no .icd file. The user's own choice of either stands. Call it before any
 * thread starts. `local_rank` is -1 outside MPI. */
void devices_prepare(int local_rank);

/* Fails, with the remedy, if there is none. */
bool devices_find(struct devices *devices, struct error *error);
void devices_free(struct devices *devices);

/* Whether `spec` is a well-formed value for --device. This does not start OpenCL. */
bool devices_check_spec(const char *spec, struct error *error);

/* Keeps only the devices that `spec` names, and the hint only if that leaves the choice open. */
bool devices_select(struct devices *devices, const char *spec, struct error *error);

/* NULL describes the reference engine. */
json_t *device_describe(const struct device *device);

#endif
