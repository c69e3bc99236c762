#include "base/memory.h"

#include "base/error.h"

#include <malloc.h>
#include <stdio.h>
#include <string.h>

void memory_prepare(void) {
    enum { LARGE_BYTES = 1 << 20 };
    mallopt(M_MMAP_THRESHOLD, LARGE_BYTES);
    mallopt(M_TRIM_THRESHOLD, 2 * LARGE_BYTES);
}

void *allocated(void *memory) {
    if (!memory) {
        fputs("chips: out of memory; try a smaller board or sweep\n", stderr);
        _Exit(STATUS_FAILURE);
    }
    return memory;
}

void *allocate(size_t count, size_t size) {
    return allocated(calloc(count ? count : 1, size));
}

void *duplicate(const void *array, size_t count, size_t size) {
    return memcpy(allocate(count, size), array, count * size);
}

void *reserve(void *array, size_t *capacity, size_t needed, size_t size) {
    *capacity = needed > 2 * *capacity ? needed : 2 * *capacity;
    return allocated(reallocarray(array, *capacity ? *capacity : 1, size));
}
