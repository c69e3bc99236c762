#include "base/memory.h"

#include "base/error.h"

#include <stdint.h>
#include <stdio.h>
#include <string.h>

void end_for_lack_of(const char *what) {
    fprintf(stderr, "chips: out of %s\n", what);
    _Exit(STATUS_FAILURE);
}

void *allocated(void *memory) {
    if (!memory)
        end_for_lack_of("memory; try a smaller board or sweep");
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
    return allocated(
        *capacity > SIZE_MAX / size ? NULL : realloc(array, (*capacity ? *capacity : 1) * size));
}
