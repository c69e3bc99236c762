/* A radix sort, for lists that are sorted too often for qsort(). */
#ifndef CHIPS_BASE_SORT_H
#define CHIPS_BASE_SORT_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

struct keyed {
    uint64_t key, value;
};

/* A key that sorts as the number does, which must not be NaN. A whole number's low bytes are zero,
 * and stay so under negation. The sort then skips them. */
static inline uint64_t sort_key(double number) {
    uint64_t bits;
    uint64_t sign = UINT64_C(1) << 63;
    memcpy(&bits, &number, sizeof bits);
    return bits & sign ? sign - (bits ^ sign) : sign + bits;
}

/* Sorts by rising key, and keeps equal keys in their order. `spare` has room for as many items. */
void sort_by_key(struct keyed *items, size_t count, struct keyed *spare);

#endif
