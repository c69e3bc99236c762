#include "device/arena.h"

#include "base/memory.h"

enum { LEAST_BYTES = 8 << 20 };

static bool find(const struct arena *arena, const struct tables *tables, uint32_t *line) {
    for (size_t i = arena->count; i--;)
        if (digest_compare(&arena->residents[i].key, &tables->key) == 0) {
            *line = arena->residents[i].line;
            return true;
        }
    return false;
}

/* Gives a place to each job's tables that lack one, and returns the bytes that are then in use. */
static size_t place_all(struct arena *arena, const struct tables *const *tables, size_t count,
                        uint32_t *lines) {
    size_t used = arena->used_bytes;
    for (size_t i = 0; i < count; i++) {
        if (find(arena, tables[i], &lines[i]))
            continue;
        RESERVE(arena->residents, arena->capacity, arena->count + 1);
        arena->residents[arena->count].key = tables[i]->key;
        arena->residents[arena->count++].line = lines[i] = (uint32_t)(used / LINE_BYTES);
        used += tables[i]->image.size;
    }
    return used;
}

bool arena_admit(struct arena *arena, struct backend *backend, const struct tables *const *tables,
                 size_t count, uint32_t *lines, struct error *error) {
    size_t needed = place_all(arena, tables, count, lines);
    bool admitted = true;
    if (needed > arena->buffer_bytes) {
        arena->count = arena->used_bytes = 0;
        needed = place_all(arena, tables, count, lines);
        needed = needed > LEAST_BYTES ? needed : LEAST_BYTES;
        arena->buffer_bytes = needed > arena->buffer_bytes ? needed : arena->buffer_bytes;
        admitted = backend->reserve(backend, BUFFER_ARENA, arena->buffer_bytes, error);
    }
    for (size_t i = 0; admitted && i < count; i++) {
        const struct image *image = &tables[i]->image;
        if ((size_t)lines[i] * LINE_BYTES != arena->used_bytes || !image->size)
            continue;
        admitted = backend->upload(backend, BUFFER_ARENA, arena->used_bytes, image->bytes,
                                   image->size, error);
        arena->used_bytes += image->size;
    }
    return admitted;
}
