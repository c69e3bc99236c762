#include "base/digest.h"

#include "base/json.h"
#include "base/memory.h"

#include <string.h>
#include <xxhash.h>

static struct digest in_order(XXH128_hash_t hash) {
    XXH128_canonical_t canonical;
    struct digest digest;
    XXH128_canonicalFromHash(&canonical, hash);
    memcpy(digest.bytes, canonical.digest, sizeof digest.bytes);
    return digest;
}

struct digest digest_of(const void *data, size_t size) {
    return in_order(XXH3_128bits(data, size));
}

struct digest digest_of_stream(FILE *file) {
    char block[1 << 16];
    XXH3_state_t *state = allocated(XXH3_createState());
    XXH3_128bits_reset(state);
    for (size_t size; (size = fread(block, 1, sizeof block, file));)
        XXH3_128bits_update(state, block, size);
    struct digest digest = in_order(XXH3_128bits_digest(state));
    XXH3_freeState(state);
    return digest;
}

struct digest digest_of_bytes(struct bytes *bytes) {
    struct digest digest = digest_of(bytes->data, bytes->size);
    free(bytes->data);
    *bytes = (struct bytes){0};
    return digest;
}

struct digest digest_of_json(json_t *json) {
    char *text = json_spell(json, JSON_COMPACT | JSON_SORT_KEYS);
    struct digest digest = digest_of(text, strlen(text));
    free(text);
    json_decref(json);
    return digest;
}

struct digest_text digest_text(struct digest digest, size_t digits) {
    struct digest_text text = {{0}};
    for (size_t i = 0; i < digits; i++)
        text.text[i] = "0123456789abcdef"[digest.bytes[i / 2] >> (i % 2 ? 0 : 4) & 15];
    return text;
}
