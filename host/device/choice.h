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

struct device_choice {
    bool *is_chosen; /* By back end. The caller frees the array, even after a failure. */
    /* If `auto` chose GPUs, the CPU to fall back on should they all fail. Otherwise NO_INDEX. */
    int fallback;
    bool is_automatic;
};

bool choice_make(struct device_choice *choice, const struct backends *list,
                 struct device_request request, struct error *error);

#endif
