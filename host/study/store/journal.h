/* An append-only file of records, on which the checkpoint and the cache file are built. It is only
 * ever appended to or replaced whole, so a crash can spoil nothing but its end. Each record has its
 * own checksum, so damage costs only the records that it touches. */
#ifndef CHIPS_STUDY_STORE_JOURNAL_H
#define CHIPS_STUDY_STORE_JOURNAL_H

#include "base/bytes.h"
#include "base/error.h"

/* Where a record lies in the file, including its header and checksum. */
struct extent {
    uint64_t offset;
    uint64_t size;
};

struct journal {
    char *path;
    int file; /* -1 if the journal is read-only and its file does not exist. */
    bool is_writable;
    uint64_t size;
    uint64_t damaged; /* How many bytes belonged to no valid record when it was opened. */
};

/* Calls `visit` for each valid record. `journal` needs journal_close() even after a failure. */
bool journal_open(struct journal *journal, const char *path, bool writable,
                  void (*visit)(void *context, struct reader payload, struct extent extent),
                  void *context, struct error *error);
void journal_close(struct journal *journal);

/* The record holds `payload` and then `more`, which may be NULL. */
bool journal_append(struct journal *journal, const struct bytes *payload, const struct bytes *more,
                    struct extent *extent, struct error *error);

/* Reads a record into `buffer`, checks it again, and points `payload` into it. */
bool journal_read(const struct journal *journal, struct extent extent, struct bytes *buffer,
                  struct reader *payload, struct error *error);

/* Compacts the file to only these records, and updates their extents. */
bool journal_keep(struct journal *journal, struct extent **extents, size_t count,
                  struct error *error);

#endif
