/* Allocation that never returns NULL. Running out of memory is the one error that ends the process
 * on the spot, with status 1. That is safe, because the files on disk are consistent at every
 * moment. */
#ifndef CHIPS_BASE_MEMORY_H
#define CHIPS_BASE_MEMORY_H

#include <stddef.h>
#include <stdlib.h>

#define LENGTH(array) (sizeof(array) / sizeof(__typeof__(*(array))))

/* NEW and NEW_ARRAY return zeroed memory. */
#define NEW(type) ((type *)allocate(1, sizeof(type)))
#define NEW_ARRAY(type, count) ((type *)allocate(count, sizeof(type)))

#define COPY_ARRAY(array, count) duplicate(array, count, sizeof *(array))

/* Makes room for `needed` items in an array that has room for `capacity`, doubling as it goes. */
#define RESERVE(array, capacity, needed)                                                           \
    ((array) = (array) && (size_t)(needed) <= (capacity)                                           \
                   ? (array)                                                                       \
                   : reserve(array, &(capacity), needed, sizeof(__typeof__(*(array)))))

/* Prints "out of" and the text, and ends the process. */
_Noreturn void end_for_lack_of(const char *what);

/* Returns `memory`, which another allocator gave, or ends the process if it is NULL. */
__attribute__((returns_nonnull)) void *allocated(void *memory);
__attribute__((returns_nonnull)) void *allocate(size_t count, size_t size);
__attribute__((returns_nonnull)) void *duplicate(const void *array, size_t count, size_t size);
__attribute__((returns_nonnull)) void *reserve(void *array, size_t *capacity, size_t needed,
                                               size_t size);

#endif
