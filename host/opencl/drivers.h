/* GPU drivers that the OpenCL loader would miss, and GPUs that lack one. `root` stands in for "/",
 * and is "" outside the tests. */
#ifndef CHIPS_OPENCL_DRIVERS_H
#define CHIPS_OPENCL_DRIVERS_H

#include <stdbool.h>

/* If a GPU's driver is installed and no .icd file names it, makes a folder in `cache` that names it
 * and every registered driver. Returns the value for OCL_ICD_VENDORS, for the caller to free, or
 * NULL. Any number of processes may call it at once. */
char *drivers_gather(const char *root, const char *cache);

/* Whether NVIDIA's OpenCL library loads. */
bool drivers_have_nvidia(void);

/* For when OpenCL lists no GPU: the sign that there is one, and the remedy. NULL if there is no
 * sign. The caller frees it. */
char *drivers_hint(const char *root, bool has_nvidia_library);

#endif
