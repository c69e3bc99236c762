/* Gets the system ready for OpenCL. Only Linux needs much: see environment_linux.c and drivers.c.
 */
#ifndef CHIPS_ENGINE_OPENCL_ENVIRONMENT_H
#define CHIPS_ENGINE_OPENCL_ENVIRONMENT_H

#include "base/error.h"

/* Gives PoCL a cache that it can write to and that no other MPI rank shares, and shows the OpenCL
 * loader any GPU driver that has no .icd file. Variables that the user has set are left alone. Call
 * it before any thread starts. `local_rank` is -1 outside MPI. */
void environment_prepare(int local_rank);

/* Whether OpenCL's functions may be called at all. */
bool environment_has_opencl(void);

/* For use when OpenCL lists no GPU. If there are signs of one, returns a message on what to do, for
 * the caller to free. Otherwise returns NULL. */
char *environment_hint(void);

/* Whether OpenCL might list a GPU, or one seems to be present. This loads no CPU driver. */
bool environment_may_have_gpu(void);

/* Fails if POCL_CACHE_DIR cannot be used, in which case PoCL hides its devices. */
bool environment_check_pocl(struct error *error);

#endif
