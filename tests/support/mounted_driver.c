/* Stands for each library of NVIDIA's driver, which opens the others by their bare names. */
#include <dlfcn.h>
#include <stdbool.h>
#include <stddef.h>

bool finds_cuda(void) {
    return dlopen("libcuda.so.1", RTLD_LAZY) && dlopen("libnvidia-compiler.so.1", RTLD_LAZY);
}
