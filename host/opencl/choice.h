/* Which adapters the --device option asks for. */
#ifndef CHIPS_OPENCL_CHOICE_H
#define CHIPS_OPENCL_CHOICE_H

#include "opencl/adapters.h"

struct choice {
    bool *is_chosen; /* By adapter. The caller frees it, even after a failure. */
    /* If `auto` took GPUs, the CPU to go on with should they all fail. Otherwise NULL. */
    const struct adapter *fallback;
    bool is_automatic;
};

/* Whether `spec` is a well-formed value for --device. This does not start OpenCL. */
bool choice_check_spec(const char *spec, struct error *error);

bool choice_make(struct choice *choice, const struct adapters *adapters, const char *spec,
                 struct error *error);

#endif
