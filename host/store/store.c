#include "store/store.h"

#include "base/memory.h"
#include "base/text.h"
#include "store/journal.h"

#include <search.h>
#include <unistd.h>

const char CHECKPOINT_NAME[] = "checkpoint.bin";

enum {
    CHECKPOINT_FORMAT = 1,
    MOST_CANDIDATES = 64, /* Keeps a sweep over many numbers of games linear. */
    LEAST_WASTE = 1 << 20,
};

/* The entry with nothing wanted has no record. It heads the list of its key's entries, newest
 * first. */
struct stored {
    struct digest key;
    struct range wanted;
    struct range hull; /* From the first game that is done to the last. */
    uint64_t games;
    struct extent extent;
    struct stored *older;
};

struct store {
    struct journal journal;
    void *index;
    struct extent **extents;
    size_t count;
    size_t capacity;
    uint64_t live_bytes;
    uint64_t newest_format;
    struct bytes buffer;
};

void progress_free(struct progress *progress) {
    ranges_free(&progress->done);
    counts_free(&progress->counts);
}

bool progress_is_complete(const struct progress *progress) {
    return ranges_games(&progress->done) == progress->wanted.end - progress->wanted.first;
}

static int compare_entries(const void *a, const void *b) {
    const struct stored *left = a, *right = b;
    int order = digest_compare(&left->key, &right->key);
    if (!order && left->wanted.end != right->wanted.end)
        return left->wanted.end < right->wanted.end ? -1 : 1;
    return order ? order
                 : (left->wanted.first > right->wanted.first) -
                       (left->wanted.first < right->wanted.first);
}

static struct stored *find(const struct store *store, struct digest key, struct range wanted) {
    struct stored probe = {.key = key, .wanted = wanted};
    struct stored **found = tfind(&probe, &store->index, compare_entries);
    return found ? *found : NULL;
}

static struct stored *insert(struct store *store, struct digest key, struct range wanted) {
    struct stored *entry = NEW(struct stored);
    *entry = (struct stored){.key = key, .wanted = wanted};
    allocated(tsearch(entry, &store->index, compare_entries));
    return entry;
}

static void index_progress(struct store *store, const struct progress *progress,
                           struct extent extent) {
    struct stored *entry = find(store, progress->key, progress->wanted);
    if (!entry) {
        struct stored *head = find(store, progress->key, (struct range){0, 0});
        head = head ? head : insert(store, progress->key, (struct range){0, 0});
        entry = insert(store, progress->key, progress->wanted);
        entry->older = head->older;
        head->older = entry;
        RESERVE(store->extents, store->capacity, store->count + 1);
        store->extents[store->count++] = &entry->extent;
    }
    const struct ranges *done = &progress->done;
    store->live_bytes += extent.size - entry->extent.size;
    entry->extent = extent;
    entry->games = ranges_games(done);
    if (done->count)
        entry->hull = (struct range){done->item[0].first, done->item[done->count - 1].end};
}

static void put_range(struct bytes *bytes, struct range range) {
    bytes_put_number(bytes, range.first);
    bytes_put_number(bytes, range.end);
}

static struct range take_range(struct reader *reader) {
    uint64_t first = reader_number(reader);
    return (struct range){first, reader_number(reader)};
}

/* A payload is the format, the key, the wanted range, the done ranges, and the counts. This reads
 * up to the counts, and returns the format. */
static uint64_t take_heading(struct reader *payload, struct progress *progress) {
    uint64_t format = reader_number(payload);
    if (format != CHECKPOINT_FORMAT)
        return format;
    reader_take(payload, progress->key.bytes, sizeof progress->key);
    progress->wanted = take_range(payload);
    for (uint64_t count = reader_number(payload); count && !payload->overrun; count--)
        ranges_add(&progress->done, take_range(payload));
    return format;
}

static void index_record(void *context, struct reader payload, struct extent extent) {
    struct store *store = context;
    struct progress progress = {0};
    uint64_t format = take_heading(&payload, &progress);
    if (format == CHECKPOINT_FORMAT)
        index_progress(store, &progress, extent);
    store->newest_format = format > store->newest_format ? format : store->newest_format;
    progress_free(&progress);
}

static struct store *open_path(char *path, bool writable, const struct observer *observer,
                               struct error *error) {
    struct store *store = NEW(struct store);
    bool opened = path && journal_open(&store->journal, path, writable, index_record, store, error);
    if (opened && store->newest_format > CHECKPOINT_FORMAT)
        opened = FAIL(
            error, STATUS_FAILURE,
            "%s is in a format newer than this program's; upgrade chips, or choose another --out",
            path);
    if (opened && store->journal.damaged)
        observer_tell(observer, URGENCY_WARNING,
                      "%s is damaged in %s bytes; the games stored there will not be used", path,
                      text_grouped((double)store->journal.damaged).text);
    free(path);
    if (opened)
        return store;
    store_close(store);
    return NULL;
}

struct store *store_open_to_read(const char *folder, const struct observer *observer,
                                 struct error *error) {
    return open_path(text_format("%s/%s", folder, CHECKPOINT_NAME), false, observer, error);
}

/* The damaged file stays under another name, in case it was something else altogether. */
static bool repair(struct store *store, struct folder *folder, struct error *error) {
    char *kept = folder_claim(folder, "checkpoint.damaged", error);
    if (kept)
        (void)!link(store->journal.path, kept);
    bool repaired = kept && journal_keep(&store->journal, store->extents, store->count, error);
    free(kept);
    return repaired;
}

struct store *store_open(struct folder *folder, const struct observer *observer,
                         struct error *error) {
    struct store *store =
        open_path(folder_claim(folder, CHECKPOINT_NAME, error), true, observer, error);
    if (!store || !store->journal.damaged || repair(store, folder, error))
        return store;
    store_close(store);
    return NULL;
}

void store_close(struct store *store) {
    if (!store)
        return;
    journal_close(&store->journal);
    tdestroy(store->index, free);
    free(store->extents);
    free(store->buffer.data);
    free(store);
}

static const struct stored *find_best(const struct store *store, const struct progress *progress) {
    const struct stored *best = find(store, progress->key, progress->wanted);
    const struct stored *entry = find(store, progress->key, (struct range){0, 0});
    for (int i = 0; i < MOST_CANDIDATES && entry && (entry = entry->older); i++)
        if (entry->hull.first >= progress->wanted.first &&
            entry->hull.end <= progress->wanted.end && (!best || entry->games > best->games))
            best = entry;
    return best;
}

bool store_load(struct store *store, struct progress *progress, struct error *error) {
    const struct stored *best = find_best(store, progress);
    struct reader payload;
    if (!best)
        return true;
    if (!journal_read(&store->journal, best->extent, &store->buffer, &payload, error))
        return false;
    struct progress stored = {0};
    take_heading(&payload, &stored);
    progress->done = stored.done;
    if (!progress->counts.value)
        progress->counts = counts_create(counts_encoded_size(payload));
    return counts_add_encoded(&progress->counts, &payload) ||
           FAIL(error, STATUS_FAILURE, "%s holds counts that do not fit their point; use --fresh",
                store->journal.path);
}

bool store_save(struct store *store, const struct progress *progress, struct error *error) {
    struct bytes *payload = &store->buffer;
    struct extent extent;
    payload->size = 0;
    bytes_put_number(payload, CHECKPOINT_FORMAT);
    bytes_put(payload, progress->key.bytes, sizeof progress->key);
    put_range(payload, progress->wanted);
    bytes_put_number(payload, progress->done.count);
    for (size_t i = 0; i < progress->done.count; i++)
        put_range(payload, progress->done.item[i]);
    counts_encode(&progress->counts, payload);
    if (!journal_append(&store->journal, payload, &extent, error))
        return false;
    index_progress(store, progress, extent);
    return true;
}

bool store_sync(struct store *store, struct error *error) {
    if (store->journal.size > 2 * store->live_bytes + LEAST_WASTE)
        return journal_keep(&store->journal, store->extents, store->count, error);
    return journal_sync(&store->journal, error);
}
