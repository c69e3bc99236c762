/* On Linux, finds GPU drivers that the OpenCL loader would miss, and GPUs that have no driver.
 * `root` is put in front of system paths, and is "" outside the tests. */
#ifndef CHIPS_ENGINE_OPENCL_DRIVERS_H
#define CHIPS_ENGINE_OPENCL_DRIVERS_H

#include <stdbool.h>

/* If NVIDIA's driver lies in one of the usual folders off the loader's path, loads it from there,
 * so that its bare name works from then on. */
void drivers_load_nvidia(const char *root);

/* If a GPU's driver is installed and no .icd file names it, makes a folder in `cache` that names it
 * and every registered driver. Returns the value for OCL_ICD_VENDORS, for the caller to free, or
 * NULL. Any number of processes may call it at once. */
char *drivers_gather(const char *root, const char *cache);

/* Whether there is any sign of a GPU, or any driver that is not known to be for CPUs alone. */
bool drivers_may_have_gpu(const char *root);

/* Whether NVIDIA's OpenCL library loads. */
bool drivers_have_nvidia(void);

/* As environment_hint(). */
char *drivers_hint(const char *root, bool has_nvidia_library);

#endif
