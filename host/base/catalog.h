/* Numbers distinct strings of bytes from 0, in the order in which they first come. */
#ifndef CHIPS_BASE_CATALOG_H
#define CHIPS_BASE_CATALOG_H

#include <stddef.h>
#include <stdint.h>

/* Starts zeroed. */
struct catalog {
    uint32_t count;
    char *bytes;  /* The entries, end to end. */
    size_t *ends; /* By entry. */
    size_t byte_capacity, end_capacity;
    uint32_t *slots; /* A hash table of entries, counted from 1. */
    size_t slot_count;
};

/* The entry's number. It is copied if it is new. `size` must not be 0. */
uint32_t catalog_add(struct catalog *catalog, const void *entry, size_t size);

/* Valid until the next entry is added. Entries that are all arrays of one type are aligned. */
const void *catalog_entry(const struct catalog *catalog, uint32_t number);

void catalog_free(struct catalog *catalog);

#endif
