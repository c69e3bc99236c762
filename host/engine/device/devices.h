/* Finds the devices of this process, and opens those that the options --device and --kernel ask
 * for. */
#ifndef CHIPS_ENGINE_DEVICE_DEVICES_H
#define CHIPS_ENGINE_DEVICE_DEVICES_H

#include "base/observer.h"
#include "engine/device/checked.h"
#include "engine/sim/backend.h"

/* ---- Choosing devices ---- */

/* Lists the back ends, and works out which of them the --device option asks for. */

struct device_request {
    const char *spec; /* The value of --device, or NULL if no device may be opened. */
    struct device_options options;
    int local_rank; /* Under MPI, the rank on this node, which picks a device. Otherwise -1. */
};

/* Whether `spec` is a well-formed value for --device. This does not start OpenCL. */
bool devices_check_spec(const char *spec, struct error *error);

/* Whether the request could be for an OpenCL device. A CPU driver takes long to load, and the
 * built-in device makes it needless. */
bool devices_need_opencl(struct device_request request);

/* Lists and numbers the OpenCL devices, if they are wanted, and then the built-in one. If there is
 * none, it fails with advice on what to install. The list needs backends_free() either way. */
bool devices_list(struct backends *list, bool with_opencl, struct error *error);

/* Sets the flag in `chosen` of each back end to use. If `auto` chose GPUs, it also sets `fallback`
 * to the CPU to use should they all fail, or to NO_INDEX if there is none. */
bool devices_choose(const struct backends *list, struct device_request request, bool *chosen,
                    int *fallback, struct error *error);

/* ---- Opening them ---- */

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
