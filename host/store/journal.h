/* A file of records that is only ever appended to or replaced whole, so a crash can spoil nothing
 * but its end. Each record has its own checksum, so damage costs only the records that it touches.
 */
#ifndef CHIPS_STORE_JOURNAL_H
#define CHIPS_STORE_JOURNAL_H

#include "base/bytes.h"
#include "base/error.h"

/* A whole record, frame included. */
struct extent {
    uint64_t offset;
    uint64_t size;
};

struct journal {
    char *path;
    int file; /* -1 for one that is read-only and does not exist. */
    uint64_t size;
    uint64_t damaged; /* Bytes that were in no sound record when it was opened. */
};

/* Calls `visit` for each sound record. `journal` needs journal_close() even after a failure. */
bool journal_open(struct journal *journal, const char *path, bool writable,
                  void (*visit)(void *context, struct reader payload, struct extent extent),
                  void *context, struct error *error);
void journal_close(struct journal *journal);

bool journal_append(struct journal *journal, const struct bytes *payload, struct extent *extent,
                    struct error *error);
bool journal_sync(struct journal *journal, struct error *error);

/* Reads a record into `buffer`, checks it again, and points `payload` into it. */
bool journal_read(const struct journal *journal, struct extent extent, struct bytes *buffer,
                  struct reader *payload, struct error *error);

/* Replaces the file by one with only these records, and moves their extents. */
bool journal_keep(struct journal *journal, struct extent **extents, size_t count,
                  struct error *error);

#endif
