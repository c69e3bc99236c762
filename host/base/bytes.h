/* The encoding of checkpoint records and MPI messages: unsigned LEB128 numbers and raw runs. */
#ifndef CHIPS_BASE_BYTES_H
#define CHIPS_BASE_BYTES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

__extension__ typedef unsigned __int128 wide_t;

/* Starts zeroed; free `data` when done. */
struct bytes {
    uint8_t *data;
    size_t size;
    size_t capacity;
};

void bytes_put(struct bytes *bytes, const void *data, size_t size);
void bytes_put_number(struct bytes *bytes, wide_t number);
void bytes_put_text(struct bytes *bytes, const char *text);

/* Reading past the end yields zeros and sets `overrun`, so one test after the last read is enough.
 */
struct reader {
    const uint8_t *data;
    size_t left;
    bool overrun;
};

void reader_take(struct reader *reader, void *data, size_t size);
wide_t reader_wide(struct reader *reader);
uint64_t reader_number(struct reader *reader);
unsigned reader_small(struct reader *reader);
char *reader_text(struct reader *reader);

#endif
