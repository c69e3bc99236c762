/* Works out which adapters the --device option asks for. */
#ifndef CHIPS_OPENCL_CHOICE_H
#define CHIPS_OPENCL_CHOICE_H

#include "opencl/adapters.h"

struct choice {
    bool *is_chosen; /* By adapter. The caller frees the array, even after a failure. */
    /* If `auto` chose GPUs, the CPU to fall back on should they all fail. Otherwise NULL. */
    const struct adapter *fallback;
    bool is_automatic;
};

/* Whether `spec` is a well-formed value for --device. This does not start OpenCL. */
bool choice_check_spec(const char *spec, struct error *error);

bool choice_make(struct choice *choice, const struct adapters *adapters, const char *spec,
                 struct error *error);

#endif
