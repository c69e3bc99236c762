#include "study/store/checkpoint.h"

#include "base/catalog.h"
#include "base/memory.h"
#include "base/text.h"
#include "base/thread.h"
#include "study/store/journal.h"

const char CHECKPOINT_NAME[] = "checkpoint.bin";

enum {
    CHECKPOINT_FORMAT = 1,
    /* find_best() searches only this many records of a key, so that a sweep over many numbers of
     * games does not take quadratic time. */
    MOST_CANDIDATES = 64,
    LEAST_WASTE = 1 << 20,
};

/* An index entry for one stored record. Each key also has a dummy entry, with an empty wanted
 * range, which heads the list of that key's entries, newest first. */
struct record_entry {
    struct digest key;
    struct range wanted;
    struct range hull; /* The range from the first game that is done to the last. */
    uint64_t games, games_at_opening;
    struct extent extent;
    struct record_entry *older;
};

struct checkpoint {
    struct lock *lock;
    struct journal journal;
    struct catalog index; /* Numbers each pair of a key and a wanted range. */
    struct record_entry **entries;
    struct extent **extents;
    size_t count;
    size_t capacity, entry_capacity;
    uint64_t live_bytes;
    uint64_t newest_format;
    struct bytes buffer;
};

struct record record_create(struct digest key, struct range wanted, size_t counters) {
    return (struct record){key, wanted, .counts = counts_create(counters, 0)};
}

void record_free(struct record *record) {
    ranges_free(&record->done);
    counts_free(&record->counts);
    *record = (struct record){0};
}

bool record_is_complete(const struct record *record) {
    return ranges_games(&record->done) == record->wanted.end - record->wanted.first;
}

enum { ENTRY_NAME_BYTES = sizeof(struct digest) + sizeof(struct range) }; /* An entry's start. */

static struct record_entry *find(const struct checkpoint *checkpoint, struct digest key,
                                 struct range wanted) {
    uint32_t number = catalog_find(
        &checkpoint->index, &(struct record_entry){.key = key, .wanted = wanted}, ENTRY_NAME_BYTES);
    return number == NOT_IN_CATALOG ? NULL : checkpoint->entries[number];
}

static struct record_entry *insert(struct checkpoint *checkpoint, struct digest key,
                                   struct range wanted) {
    struct record_entry *entry = NEW(struct record_entry);
    *entry = (struct record_entry){.key = key, .wanted = wanted};
    uint32_t number = catalog_add(&checkpoint->index, entry, ENTRY_NAME_BYTES);
    RESERVE(checkpoint->entries, checkpoint->entry_capacity, number + 1);
    return checkpoint->entries[number] = entry;
}

static struct record_entry *index_entry(struct checkpoint *checkpoint, const struct record *record,
                                        struct extent extent) {
    struct record_entry *entry = find(checkpoint, record->key, record->wanted);
    if (!entry) {
        struct record_entry *head = find(checkpoint, record->key, (struct range){0, 0});
        head = head ? head : insert(checkpoint, record->key, (struct range){0, 0});
        entry = insert(checkpoint, record->key, record->wanted);
        entry->older = head->older;
        head->older = entry;
        RESERVE(checkpoint->extents, checkpoint->capacity, checkpoint->count + 1);
        checkpoint->extents[checkpoint->count++] = &entry->extent;
    }

    const struct ranges *done = &record->done;
    checkpoint->live_bytes += extent.size - entry->extent.size;
    entry->extent = extent;
    entry->games = ranges_games(done);
    if (done->count)
        entry->hull = (struct range){done->item[0].first, done->item[done->count - 1].end};
    return entry;
}

/* A payload is the format, the key, the wanted range, the done ranges, and the counts. This reads
 * up to the counts, and returns the format. */
static uint64_t take_heading(struct reader *payload, struct record *record) {
    uint64_t format = reader_number(payload);
    if (format != CHECKPOINT_FORMAT)
        return format;
    reader_take(payload, record->key.bytes, sizeof record->key);
    record->wanted = range_decode(payload);
    for (uint64_t count = reader_number(payload); count && !payload->overrun; count--)
        ranges_add(&record->done, range_decode(payload));
    return format;
}

static void index_record(void *context, struct reader payload, struct extent extent) {
    struct checkpoint *checkpoint = context;
    struct record record = {0};
    uint64_t format = take_heading(&payload, &record);
    if (format == CHECKPOINT_FORMAT)
        index_entry(checkpoint, &record, extent)->games_at_opening = ranges_games(&record.done);
    checkpoint->newest_format =
        format > checkpoint->newest_format ? format : checkpoint->newest_format;
    record_free(&record);
}

static struct checkpoint *open_path(char *path, bool writable, const struct observer *observer,
                                    struct error *error) {
    struct checkpoint *checkpoint = NEW(struct checkpoint);
    checkpoint->lock = lock_create();
    bool opened =
        path && journal_open(&checkpoint->journal, path, writable, index_record, checkpoint, error);
    if (opened && checkpoint->newest_format > CHECKPOINT_FORMAT)
        opened = FAIL(
            error, STATUS_FAILURE,
            "%s is in a format newer than this program's; upgrade chips, or choose another --out",
            path);

    if (opened && checkpoint->journal.damaged)
        observer_tell(observer, URGENCY_WARNING,
                      "%s is damaged in %s bytes; the games stored there will not be used", path,
                      text_grouped((double)checkpoint->journal.damaged).text);
    free(path);
    if (opened)
        return checkpoint;
    checkpoint_close(checkpoint);
    return NULL;
}

struct checkpoint *checkpoint_open_to_read(const char *folder, const struct observer *observer,
                                           struct error *error) {
    return open_path(text_format("%s/%s", folder, CHECKPOINT_NAME), false, observer, error);
}

/* Rewrites the checkpoint with only its sound records. The damaged file is kept under an unused
 * name, in case it was not a checkpoint at all. */
static bool repair(struct checkpoint *checkpoint, struct folder *folder, struct error *error) {
    char *name = text_copy("checkpoint.damaged");
    for (unsigned number = 2; folder_has(folder->path, name); number++) {
        free(name);
        name = text_format("checkpoint.damaged.%u", number);
    }

    char *kept = folder_claim(folder, name, error);
    char *path = checkpoint->journal.path;
    bool repaired =
        kept && (fs_copy(path, kept) || file_fail(error, "write", kept)) &&
        journal_keep(&checkpoint->journal, checkpoint->extents, checkpoint->count, error);
    if (kept && !repaired)
        fs_remove(kept);
    free(kept);
    free(name);
    return repaired;
}

struct checkpoint *checkpoint_open(struct folder *folder, const struct observer *observer,
                                   struct error *error) {
    struct checkpoint *checkpoint =
        open_path(folder_claim(folder, CHECKPOINT_NAME, error), true, observer, error);
    if (!checkpoint || !checkpoint->journal.damaged || repair(checkpoint, folder, error))
        return checkpoint;
    checkpoint_close(checkpoint);
    return NULL;
}

void checkpoint_close(struct checkpoint *checkpoint) {
    if (!checkpoint)
        return;
    journal_close(&checkpoint->journal);
    for (uint32_t i = 0; i < checkpoint->index.count; i++)
        free(checkpoint->entries[i]);
    catalog_free(&checkpoint->index);
    lock_destroy(checkpoint->lock);
    free(checkpoint->entries);
    free(checkpoint->extents);
    free(checkpoint->buffer.data);
    free(checkpoint);
}

static const struct record_entry *find_best(const struct checkpoint *checkpoint, struct digest key,
                                            struct range wanted) {
    const struct record_entry *best = find(checkpoint, key, wanted);
    const struct record_entry *entry = find(checkpoint, key, (struct range){0, 0});
    for (int i = 0; i < MOST_CANDIDATES && entry && (entry = entry->older); i++)
        if (entry->hull.first >= wanted.first && entry->hull.end <= wanted.end &&
            (!best || entry->games > best->games))
            best = entry;
    return best;
}

static bool load(struct checkpoint *checkpoint, struct record *record, struct error *error) {
    const struct record_entry *best = find_best(checkpoint, record->key, record->wanted);
    struct reader payload;
    if (!best)
        return true;
    if (!journal_read(&checkpoint->journal, best->extent, &checkpoint->buffer, &payload, error))
        return false;

    struct record stored = {0};
    take_heading(&payload, &stored);
    record->done = stored.done;
    record->earlier_games = best->games_at_opening;
    if (!record->counts.value)
        record->counts = counts_create(counts_encoded_size(payload), 0);
    return counts_add_encoded(&record->counts, &payload) ||
           FAIL(error, STATUS_FAILURE,
                "%s holds counts that do not fit their sweep point; use --fresh",
                checkpoint->journal.path);
}

bool checkpoint_save(struct checkpoint *checkpoint, const struct record *record,
                     struct error *error) {
    if (!checkpoint->journal.is_writable)
        return true;
    struct bytes *payload = &checkpoint->buffer;
    struct extent extent;
    lock_take(checkpoint->lock);
    payload->size = 0;
    bytes_put_number(payload, CHECKPOINT_FORMAT);
    bytes_put(payload, record->key.bytes, sizeof record->key);
    range_encode(record->wanted, payload);
    bytes_put_number(payload, record->done.count);
    for (size_t i = 0; i < record->done.count; i++)
        range_encode(record->done.item[i], payload);
    counts_encode(&record->counts, payload);

    bool saved = journal_append(&checkpoint->journal, payload, NULL, &extent, error);
    if (saved)
        index_entry(checkpoint, record, extent);
    lock_release(checkpoint->lock);
    return saved;
}

bool checkpoint_load(struct checkpoint *checkpoint, struct record *record, struct error *error) {
    lock_take(checkpoint->lock);
    bool loaded = load(checkpoint, record, error);
    lock_release(checkpoint->lock);
    return loaded;
}

uint64_t checkpoint_games(struct checkpoint *checkpoint, struct digest key, struct range wanted,
                          uint64_t *earlier_games) {
    lock_take(checkpoint->lock);
    const struct record_entry *best = find_best(checkpoint, key, wanted);
    uint64_t games = best ? best->games : 0;
    if (earlier_games)
        *earlier_games = best ? best->games_at_opening : 0;
    lock_release(checkpoint->lock);
    return games;
}

void checkpoint_visit(const struct checkpoint *checkpoint,
                      void (*visit)(void *context, struct digest key, struct range games),
                      void *context) {
    for (uint32_t i = 0; i < checkpoint->index.count; i++) {
        const struct record_entry *entry = checkpoint->entries[i];
        if (entry->games && entry->games == range_games(entry->hull))
            visit(context, entry->key, entry->hull);
    }
}

bool checkpoint_sync(struct checkpoint *checkpoint, struct error *error) {
    struct journal *journal = &checkpoint->journal;
    if (!checkpoint->journal.is_writable)
        return true;
    lock_take(checkpoint->lock);
    /* Compacting can wait if it fails, as it does on Windows while `chips status` reads the file.
     */
    struct error failure = {0};

    bool is_sound = journal->size <= 2 * checkpoint->live_bytes + LEAST_WASTE ||
                    journal_keep(journal, checkpoint->extents, checkpoint->count, &failure) ||
                    journal->file >= 0 || FAIL(error, failure.status, "%s", failure.message);
    error_clear(&failure);
    lock_release(checkpoint->lock);
    return is_sound && (fs_sync(journal->file) || file_fail(error, "write", journal->path));
}
