/* Builds a variant of the embedded kernels for one device. */
#ifndef CHIPS_ENGINE_OPENCL_PROGRAM_H
#define CHIPS_ENGINE_OPENCL_PROGRAM_H

#include "base/digest.h"
#include "engine/opencl/adapters.h"

struct program {
    cl_program handle;
    struct digest key; /* A digest of everything that went into it. */
    bool is_from_binary;
    bool is_worth_keeping; /* Whether its binary has yet to be saved. */
};

/* If `may_reuse`, this takes the binary that an earlier run saved, where there is one. Otherwise it
 * compiles the source. On failure, the error message has the build log. */
bool program_build(struct program *program, const struct adapter *adapter, cl_context context,
                   unsigned variant, bool may_reuse, struct error *error);

/* Saves the program's binary for later runs. */
void program_keep(struct program *program);

/* Made by cmake/embed_kernels.cmake. */
extern const char CPU_SOURCE[], GPU_SOURCE[];

#endif
