/* Digests: 128-bit XXH3 hashes that identify values in the cache and on disk. A digest has the same
 * bytes on every machine. */
#ifndef CHIPS_BASE_DIGEST_H
#define CHIPS_BASE_DIGEST_H

#include "base/bytes.h"

#include <jansson.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

struct digest {
    uint8_t bytes[16];
};

struct digest_text {
    char text[33];
};

struct digest digest_of(const void *data, size_t size);
struct digest digest_of_stream(FILE *file); /* Of all that is left to read. */

/* Hashes the buffer, and then frees its data. */
struct digest digest_of_bytes(struct bytes *bytes);

/* The order of an object's keys does not matter. Takes over the reference to `json`. */
struct digest digest_of_json(json_t *json);

static inline int digest_compare(const struct digest *a, const struct digest *b) {
    return *a->bytes != *b->bytes ? *a->bytes - *b->bytes : memcmp(a, b, sizeof *a);
}

/* The first `digits` hexadecimal digits. */
struct digest_text digest_text(struct digest digest, size_t digits);

#endif
