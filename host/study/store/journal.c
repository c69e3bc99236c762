#include "study/store/journal.h"

#include "base/digest.h"
#include "base/file.h"
#include "base/memory.h"
#include "base/text.h"

#include <errno.h>
#include <string.h>

/* A record is this mark, the payload's size, the payload, and the digest of all that. */
static const uint8_t MARK[] = {'C', 'H', 'P', 0x1e};

/* Returns the size of the record at the start of `data`, or 0 if there is no sound one. */
static size_t open_record(const uint8_t *data, size_t available, struct reader *payload) {
    if (available < sizeof MARK || memcmp(data, MARK, sizeof MARK) != 0)
        return 0;
    struct reader reader = {data + sizeof MARK, available - sizeof MARK, false};
    size_t size = reader_number(&reader);
    if (reader.overrun || size > reader.left || reader.left - size < sizeof(struct digest))
        return 0;
    size_t covered = (size_t)(reader.data - data) + size;
    struct digest digest = digest_of(data, covered);
    *payload = (struct reader){reader.data, size, false};
    return memcmp(data + covered, digest.bytes, sizeof digest) == 0 ? covered + sizeof digest : 0;
}

bool journal_open(struct journal *journal, const char *path, bool writable,
                  void (*visit)(void *context, struct reader payload, struct extent extent),
                  void *context, struct error *error) {
    *journal = (struct journal){text_copy(path), fs_open(path, writable ? FS_UPDATE : FS_READ),
                                writable, 0, 0};
    if (journal->file < 0)
        return (!writable && errno == ENOENT) || file_fail(error, "open", path);

    struct mapping mapping = fs_map_open(journal->file);
    const uint8_t *data = (const uint8_t *)mapping.data;
    if (!data)
        return file_fail(error, "read", path);

    journal->size = mapping.size;
    for (uint64_t at = 0; at < journal->size;) {
        struct reader payload;
        size_t size = open_record(data + at, journal->size - at, &payload);
        if (size)
            visit(context, payload, (struct extent){at, size});
        journal->damaged += !size;
        at += size ? size : 1;
    }
    fs_unmap(mapping);
    return true;
}

void journal_close(struct journal *journal) {
    if (journal->path)
        fs_close(journal->file);
    free(journal->path);
    *journal = (struct journal){0};
}

bool journal_append(struct journal *journal, const struct bytes *payload, const struct bytes *more,
                    struct extent *extent, struct error *error) {
    struct bytes record = {0};
    bytes_put(&record, MARK, sizeof MARK);
    bytes_put_number(&record, payload->size + (more ? more->size : 0));
    bytes_put(&record, payload->data, payload->size);
    if (more && more->size)
        bytes_put(&record, more->data, more->size);
    struct digest digest = digest_of(record.data, record.size);
    bytes_put(&record, digest.bytes, sizeof digest);

    bool written = fs_write_at(journal->file, record.data, record.size, journal->size) ||
                   file_fail(error, "write", journal->path);
    free(record.data);
    if (!written) {
        fs_truncate(journal->file, journal->size);
        return false;
    }
    *extent = (struct extent){journal->size, record.size};
    journal->size += record.size;
    return true;
}

bool journal_read(const struct journal *journal, struct extent extent, struct bytes *buffer,
                  struct reader *payload, struct error *error) {
    RESERVE(buffer->data, buffer->capacity, extent.size);
    if (!fs_read_at(journal->file, buffer->data, extent.size, extent.offset))
        return file_fail(error, "read", journal->path);
    return open_record(buffer->data, extent.size, payload) == extent.size ||
           FAIL(error, STATUS_FAILURE, "%s was damaged while in use; run the same command again",
                journal->path);
}

bool journal_keep(struct journal *journal, struct extent **extents, size_t count,
                  struct error *error) {
    struct draft draft;
    struct bytes buffer = {0};
    struct reader payload;
    bool copied = draft_begin(&draft, journal->path, error);
    for (size_t i = 0; copied && i < count; i++) {
        copied = journal_read(journal, *extents[i], &buffer, &payload, error);
        fwrite(buffer.data, 1, copied ? extents[i]->size : 0, draft.file);
    }
    free(buffer.data);
    if (copied) {
        fs_close(journal->file); /* Windows cannot replace a file that is open. */
        copied = draft_commit(&draft, error);
        journal->file = fs_open(journal->path, FS_UPDATE);
    }

    draft_discard(&draft);
    if (!copied)
        return false;
    journal->size = 0;
    for (size_t i = 0; i < count; i++) {
        extents[i]->offset = journal->size;
        journal->size += extents[i]->size;
    }
    return journal->file >= 0 || file_fail(error, "open", journal->path);
}
