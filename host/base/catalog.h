/* Interning: gives each distinct string of bytes a number, from 0, in order of first appearance. */
#ifndef CHIPS_BASE_CATALOG_H
#define CHIPS_BASE_CATALOG_H

#include <stddef.h>
#include <stdint.h>

/* Starts zeroed. */
struct catalog {
    uint32_t count;
    char *bytes;  /* The entries, end to end. */
    size_t *ends; /* By entry: the offset in `bytes` at which it ends. */
    size_t byte_capacity, end_capacity;
    uint32_t *slots; /* A hash table. A slot holds 1 + an entry's number, or 0 if it is empty. */
    size_t slot_count;
};

/* Returns the entry's number, and stores a copy of the entry if it is new. `size` must not be 0. */
uint32_t catalog_add(struct catalog *catalog, const void *entry, size_t size);

#define NOT_IN_CATALOG UINT32_MAX

/* Returns the entry's number, or NOT_IN_CATALOG. */
uint32_t catalog_find(const struct catalog *catalog, const void *entry, size_t size);

/* The pointer is valid until the next entry is added. If all entries are arrays of one type, it is
 * aligned for that type. */
const void *catalog_entry(const struct catalog *catalog, uint32_t number);

void catalog_free(struct catalog *catalog);

#endif
