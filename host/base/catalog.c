#include "base/catalog.h"

#include "base/digest.h"
#include "base/memory.h"

#include <string.h>

static size_t start_of(const struct catalog *catalog, uint32_t number) {
    return number ? catalog->ends[number - 1] : 0;
}

static size_t size_of(const struct catalog *catalog, uint32_t number) {
    return catalog->ends[number] - start_of(catalog, number);
}

const void *catalog_entry(const struct catalog *catalog, uint32_t number) {
    return catalog->bytes + start_of(catalog, number);
}

/* The entry's slot, or the empty one where it belongs. */
static uint32_t *find_slot(const struct catalog *catalog, const void *entry, size_t size) {
    struct digest digest = digest_of(entry, size);
    size_t at;
    memcpy(&at, digest.bytes, sizeof at);
    for (;; at++) {
        uint32_t *slot = &catalog->slots[at & (catalog->slot_count - 1)];
        if (!*slot || (size_of(catalog, *slot - 1) == size &&
                       memcmp(catalog_entry(catalog, *slot - 1), entry, size) == 0))
            return slot;
    }
}

static void grow_slots(struct catalog *catalog) {
    free(catalog->slots);
    catalog->slot_count = catalog->slot_count ? 2 * catalog->slot_count : 16;
    catalog->slots = NEW_ARRAY(uint32_t, catalog->slot_count);
    for (uint32_t i = 0; i < catalog->count; i++)
        *find_slot(catalog, catalog_entry(catalog, i), size_of(catalog, i)) = i + 1;
}

uint32_t catalog_add(struct catalog *catalog, const void *entry, size_t size) {
    if (catalog->count >= catalog->slot_count / 2)
        grow_slots(catalog);
    uint32_t *slot = find_slot(catalog, entry, size);
    if (!*slot) {
        size_t start = start_of(catalog, catalog->count);
        RESERVE(catalog->bytes, catalog->byte_capacity, start + size);
        RESERVE(catalog->ends, catalog->end_capacity, (size_t)catalog->count + 1);
        memcpy(catalog->bytes + start, entry, size);
        catalog->ends[catalog->count] = start + size;
        *slot = ++catalog->count;
    }
    return *slot - 1;
}

uint32_t catalog_find(const struct catalog *catalog, const void *entry, size_t size) {
    return catalog->count ? *find_slot(catalog, entry, size) - 1 : NOT_IN_CATALOG;
}

void catalog_free(struct catalog *catalog) {
    free(catalog->bytes);
    free(catalog->ends);
    free(catalog->slots);
    *catalog = (struct catalog){0};
}
