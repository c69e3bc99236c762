#include "study/store/cache_file.h"

#include "base/catalog.h"
#include "base/memory.h"
#include "base/text.h"
#include "base/thread.h"
#include "study/store/journal.h"

const char CACHE_FILE_NAME[] = "checkpoint.notes";

/* Raise the format whenever a cached result's key or content changes its meaning. */
enum { CACHE_FILE_FORMAT = 1, MOST_SCRATCH = 1 << 30, LEAST_WASTE = 64 << 20 };

/* An index entry for one cached result. */
struct cache_entry {
    struct digest key;
    struct extent extent; /* Its size is 0 once the cached result is dropped. */
    bool is_scratch;
};

struct cache_file {
    struct disk_cache disk_cache;
    struct lock *lock;
    struct journal journal;
    struct catalog index; /* Numbers the keys of `entries`, oldest first. */
    struct cache_entry *entries;
    size_t capacity;
    uint64_t live_bytes[2]; /* The bytes in use, indexed by is_scratch. */
};

static struct cache_entry *find(const struct cache_file *cache_file, struct digest key) {
    uint32_t number = catalog_find(&cache_file->index, &key, sizeof key);
    return number == NOT_IN_CATALOG ? NULL : &cache_file->entries[number];
}

static void drop(struct cache_file *cache_file, struct cache_entry *entry) {
    cache_file->live_bytes[entry->is_scratch] -= entry->extent.size;
    entry->extent.size = 0;
}

static void insert_entry(struct cache_file *cache_file, struct cache_entry wanted) {
    struct cache_entry *entry = find(cache_file, wanted.key);
    if (entry)
        drop(cache_file, entry);
    uint32_t number = catalog_add(&cache_file->index, &wanted.key, sizeof wanted.key);
    RESERVE(cache_file->entries, cache_file->capacity, number + 1);
    cache_file->entries[number] = wanted;
    cache_file->live_bytes[wanted.is_scratch] += wanted.extent.size;
}

/* A payload is the format, the key, whether it is scratch, and the cached result. */
static bool take_heading(struct reader *payload, struct cache_entry *entry) {
    if (reader_number(payload) != CACHE_FILE_FORMAT)
        return false;
    reader_take(payload, entry->key.bytes, sizeof entry->key);
    entry->is_scratch = reader_number(payload);
    return !payload->overrun;
}

static void index_page(void *cache_file, struct reader payload, struct extent extent) {
    struct cache_entry entry = {.extent = extent};
    if (take_heading(&payload, &entry))
        insert_entry(cache_file, entry);
}

/* Drops the oldest scratch results until at most `most_scratch` bytes of them are left, and
 * compacts the file. */
static void trim(struct cache_file *cache_file, uint64_t most_scratch) {
    struct extent **kept = NEW_ARRAY(struct extent *, cache_file->index.count);
    struct error ignored = {0};
    size_t count = 0;
    for (size_t i = 0; i < cache_file->index.count; i++) {
        struct cache_entry *entry = &cache_file->entries[i];
        if (entry->is_scratch && cache_file->live_bytes[true] > most_scratch)
            drop(cache_file, entry);
        if (entry->extent.size)
            kept[count++] = &entry->extent;
    }
    journal_keep(&cache_file->journal, kept, count, &ignored);
    error_clear(&ignored);
    free(kept);
}

static bool read_entry(void *context, struct digest key, struct bytes *cached) {
    struct cache_file *cache_file = context;
    struct error ignored = {0};
    struct bytes buffer = {0};
    struct reader payload;
    lock_take(cache_file->lock);
    const struct cache_entry *entry = find(cache_file, key);
    bool found = entry && entry->extent.size &&
                 journal_read(&cache_file->journal, entry->extent, &buffer, &payload, &ignored) &&
                 take_heading(&payload, &(struct cache_entry){0});
    lock_release(cache_file->lock);
    if (found)
        bytes_put(cached, payload.data, payload.left);
    free(buffer.data);
    error_clear(&ignored);
    return found;
}

static void write_entry(void *context, struct digest key, const struct bytes *cached,
                        bool is_scratch) {
    struct cache_file *cache_file = context;
    if (!cache_file->journal.is_writable)
        return;
    struct error ignored = {0};
    struct bytes payload = {0};
    struct cache_entry entry = {.key = key, .is_scratch = is_scratch};
    bytes_put_number(&payload, CACHE_FILE_FORMAT);
    bytes_put(&payload, key.bytes, sizeof key);
    bytes_put_number(&payload, is_scratch);
    lock_take(cache_file->lock);

    const uint64_t *live = cache_file->live_bytes;
    if (journal_append(&cache_file->journal, &payload, cached, &entry.extent, &ignored)) {
        insert_entry(cache_file, entry);
        if (live[true] > MOST_SCRATCH ||
            cache_file->journal.size > 2 * (live[false] + live[true]) + LEAST_WASTE)
            trim(cache_file, MOST_SCRATCH / 2);
    }
    lock_release(cache_file->lock);
    free(payload.data);
    error_clear(&ignored);
}

static struct cache_file *open_path(char *path, bool writable, struct error *error) {
    if (!path)
        return NULL;
    struct cache_file *cache_file = NEW(struct cache_file);
    *cache_file = (struct cache_file){
        .disk_cache = {.context = cache_file, .read = read_entry, .write = write_entry},
        .lock = lock_create()};

    bool opened = journal_open(&cache_file->journal, path, writable, index_page, cache_file, error);
    free(path);
    if (opened && writable && cache_file->journal.damaged)
        trim(cache_file, MOST_SCRATCH);
    if (opened)
        return cache_file;
    cache_file_close(cache_file);
    return NULL;
}

struct cache_file *cache_file_open(struct folder *folder, struct error *error) {
    return open_path(folder_claim(folder, CACHE_FILE_NAME, error), true, error);
}

struct cache_file *cache_file_open_to_read(const char *folder, struct error *error) {
    return open_path(text_format("%s/%s", folder, CACHE_FILE_NAME), false, error);
}

void cache_file_close(struct cache_file *cache_file) {
    if (!cache_file)
        return;
    journal_close(&cache_file->journal);
    catalog_free(&cache_file->index);
    lock_destroy(cache_file->lock);
    free(cache_file->entries);
    free(cache_file);
}

struct disk_cache *cache_file_interface(struct cache_file *cache_file) {
    return &cache_file->disk_cache;
}

void cache_file_import(struct cache_file *into, struct cache_file *from) {
    for (size_t i = 0; i < from->index.count; i++) {
        const struct cache_entry *entry = &from->entries[i];
        struct bytes cached;
        if (!entry->is_scratch && !find(into, entry->key) &&
            disk_cache_read(&from->disk_cache, entry->key, &cached))
            disk_cache_write(&into->disk_cache, entry->key, &cached);
    }
}

void cache_file_drop_scratch(struct cache_file *cache_file) {
    lock_take(cache_file->lock);
    if (cache_file->journal.is_writable && cache_file->journal.size > cache_file->live_bytes[false])
        trim(cache_file, 0);
    lock_release(cache_file->lock);
}
