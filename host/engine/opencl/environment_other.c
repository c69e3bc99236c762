/* On Windows and macOS, OpenCL finds every driver by itself, and there is nothing to prepare. */
#include "engine/opencl/environment.h"

#include "base/os.h"
#include "base/process.h"

#include <stddef.h>

void environment_prepare(int local_rank) {
    (void)local_rank;
}

/* OpenCL.dll comes with a GPU's driver, so the program loads it only when it is first called. */
bool environment_has_opencl(void) {
    return !OS_IS_WINDOWS || process_can_load("OpenCL.dll");
}

bool environment_may_have_gpu(void) {
    return environment_has_opencl();
}

char *environment_hint(void) {
    return NULL;
}

bool environment_check_pocl(struct error *error) {
    (void)error;
    return true;
}
