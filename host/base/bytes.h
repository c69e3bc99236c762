/* Binary serialisation, for checkpoint records and MPI messages. A number is written as unsigned
 * LEB128, a string as its length and its bytes, and anything else as raw bytes. */
#ifndef CHIPS_BASE_BYTES_H
#define CHIPS_BASE_BYTES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

__extension__ typedef unsigned __int128 wide_t;

/* A growing buffer to write to. It starts zeroed; free `data` when done. */
struct bytes {
    uint8_t *data;
    size_t size;
    size_t capacity;
};

void bytes_put(struct bytes *bytes, const void *data, size_t size);
void bytes_put_number(struct bytes *bytes, wide_t number);
void bytes_put_text(struct bytes *bytes, const char *text);

/* A cursor over encoded bytes. Reading past the end yields zeros and sets `overrun`, so one test
 * after the last read is enough. */
struct reader {
    const uint8_t *data;
    size_t left;
    bool overrun;
};

void reader_take(struct reader *reader, void *data, size_t size);
/* These three read the same encoding of a number, and differ only in the type that they return. */
wide_t reader_wide(struct reader *reader);
uint64_t reader_number(struct reader *reader);
unsigned reader_small(struct reader *reader);
char *reader_text(struct reader *reader); /* The caller frees the string. */

#endif
