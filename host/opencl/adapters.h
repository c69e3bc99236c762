/* Adapters: what the OpenCL drivers list, and the choice among them. One that is opened is a
 * device. */
#ifndef CHIPS_OPENCL_ADAPTERS_H
#define CHIPS_OPENCL_ADAPTERS_H

#include "sim/device.h"

enum { IDENTITY_UUID, IDENTITY_PCI, IDENTITIES };
enum { IDENTITY_BYTES = 16 };

struct adapter {
    struct device_info info;
    void *handle;
    unsigned platform_index;
    bool is_cpu; /* A CPU and nothing else: simulators claim every type. */
    uint8_t identity[IDENTITIES][IDENTITY_BYTES]; /* Zeros where the driver does not say. */
};

struct adapters {
    struct adapter *item;
    size_t count;
    char *hint; /* If a GPU seems to be present and none is listed, the remedy; otherwise NULL. */
};

/* Gives PoCL a cache that it can write to and that no other rank shares, and shows the loader any
 * GPU driver that has no .icd file. The user's own choice of either stands. Call it before any
 * thread starts. `local_rank` is -1 outside MPI. */
void adapters_prepare(int local_rank);

/* Fails, with the remedy, if there is none. */
bool adapters_find(struct adapters *adapters, struct error *error);
void adapters_free(struct adapters *adapters);

/* Whether `spec` is a well-formed value for --device. This does not start OpenCL. */
bool adapters_check_spec(const char *spec, struct error *error);

/* Keeps only the devices that `spec` names, and the hint only if that leaves the choice open. */
bool adapters_select(struct adapters *adapters, const char *spec, struct error *error);

#endif
