#include "base/bytes.h"

#include "base/memory.h"

#include <string.h>

void bytes_put(struct bytes *bytes, const void *data, size_t size) {
    RESERVE(bytes->data, bytes->capacity, bytes->size + size);
    memcpy(bytes->data + bytes->size, data, size);
    bytes->size += size;
}

void bytes_put_number(struct bytes *bytes, wide_t number) {
    enum { MOST_BYTES = (128 + 6) / 7 };
    RESERVE(bytes->data, bytes->capacity, bytes->size + MOST_BYTES);
    uint8_t *end = bytes->data + bytes->size;
    for (; number > 127; number >>= 7)
        *end++ = (uint8_t)(number | 128);
    *end++ = (uint8_t)number;
    bytes->size = (size_t)(end - bytes->data);
}

void bytes_put_text(struct bytes *bytes, const char *text) {
    bytes_put_number(bytes, strlen(text));
    bytes_put(bytes, text, strlen(text));
}

void reader_take(struct reader *reader, void *data, size_t size) {
    if (size > reader->left) {
        reader->overrun = true;
        memset(data, 0, size);
        return;
    }
    memcpy(data, reader->data, size);
    reader->data += size;
    reader->left -= size;
}

wide_t reader_wide(struct reader *reader) {
    wide_t number = 0;
    uint8_t byte = 128;
    for (unsigned shift = 0; byte & 128 && shift < 128; shift += 7) {
        reader_take(reader, &byte, 1);
        number |= (wide_t)(byte & 127) << shift;
    }
    return number;
}

uint64_t reader_number(struct reader *reader) {
    return (uint64_t)reader_wide(reader);
}

unsigned reader_small(struct reader *reader) {
    return (unsigned)reader_wide(reader);
}

char *reader_text(struct reader *reader) {
    size_t size = reader_number(reader);
    if (size > reader->left) {
        reader->overrun = true;
        size = 0;
    }
    char *text = allocate(size + 1, 1);
    reader_take(reader, text, size);
    return text;
}
