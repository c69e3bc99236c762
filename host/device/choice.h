/* Lists the back ends, and works out which of them the --device option asks for. */
#ifndef CHIPS_DEVICE_CHOICE_H
#define CHIPS_DEVICE_CHOICE_H

#include "sim/backend.h"

struct device_request {
    const char *spec; /* The value of --device, or NULL if no device may be opened. */
    struct device_options options;
    int local_rank; /* Under MPI, the rank on this node, which picks a device. Otherwise -1. */
};

/* Whether `spec` is a well-formed value for --device. This does not start OpenCL. */
bool choice_check_spec(const char *spec, struct error *error);

/* Whether the request could be for an OpenCL device. A CPU driver takes long to load, and the
 * built-in device makes it needless. */
bool choice_needs_opencl(struct device_request request);

/* Lists and numbers the OpenCL devices, if they are wanted, and then the built-in one. If there is
 * none, it fails with advice on what to install. The list needs backends_free() either way. */
bool choice_list(struct backends *list, bool with_opencl, struct error *error);

/* Sets the flag in `chosen` of each back end to use. If `auto` chose GPUs, it also sets `fallback`
 * to the CPU to use should they all fail, or to NO_INDEX if there is none. */
bool choice_make(const struct backends *list, struct device_request request, bool *chosen,
                 int *fallback, struct error *error);

#endif
