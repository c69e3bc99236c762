/* Finds the "adapters": the devices that the OpenCL drivers list, before any is opened. It also
 * marks GPUs that are listed twice, and those that cannot run the kernels. */
#ifndef CHIPS_ENGINE_OPENCL_ADAPTERS_H
#define CHIPS_ENGINE_OPENCL_ADAPTERS_H

#include "engine/opencl/opencl.h"
#include "engine/sim/backend.h"

/* The ways to tell that two platforms list the same GPU, from the best evidence to the weakest.
 * IDENTITY_SLOT is the vendor and the PCI address without its domain, which ROCm does not give. */
enum { IDENTITY_UUID, IDENTITY_PCI, IDENTITY_SLOT, IDENTITIES };
enum { IDENTITY_WORDS = 4 };

struct adapter {
    struct device_info info;
    struct traits traits;
    cl_device_id handle;
    unsigned platform_index;
    unsigned vector_width; /* The native SIMD width, in 32-bit words. */
    bool is_nvidia;        /* Whether it takes the options of NVIDIA's compiler. */
    char *defect;          /* Why it cannot run the kernels and what to install, or NULL. */
    uint32_t identity[IDENTITIES][IDENTITY_WORDS]; /* Zeros where the driver does not say. */
};

struct adapters {
    struct adapter *item;
    size_t count;
    /* If a GPU seems to be present but none can be used, advice on what to do. Otherwise NULL. */
    char *hint;
};

/* The caller frees `item`, `hint` and each `defect`. */
struct adapters adapters_find(void);

#endif
