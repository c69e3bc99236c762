#include "base/cache.h"

#include "base/memory.h"
#include "base/system.h"
#include "base/thread.h"

#include <assert.h>
#include <math.h>
#include <search.h>
#include <stdlib.h>

/* Arrays that are slow to write are saved less often, so that saving takes at most SAVE_SHARE of
 * the time. */
static const double SAVE_SECONDS = 2, SAVE_SHARE = 0.05, BYTES_A_SECOND = 2e8, HINT_SECONDS = 5;

bool disk_cache_read(struct disk_cache *disk_cache, struct digest key, struct bytes *cached) {
    *cached = (struct bytes){0};
    return disk_cache && disk_cache->context && disk_cache->read(disk_cache->context, key, cached);
}

void disk_cache_write(struct disk_cache *disk_cache, struct digest key, struct bytes *cached) {
    if (disk_cache && disk_cache->context)
        disk_cache->write(disk_cache->context, key, cached, false);
    free(cached->data);
    *cached = (struct bytes){0};
}

static size_t size_of(const struct saved_progress *progress) {
    size_t size = 0;
    for (size_t i = 0; i < LENGTH(progress->arrays); i++)
        size += progress->arrays[i].size;
    return size;
}

static bool is_saved(const struct saved_progress *progress) {
    return progress->disk_cache && progress->disk_cache->context &&
           size_of(progress) <= MOST_SAVED_BYTES &&
           digest_compare(&progress->key, &(struct digest){0}) != 0;
}

void progress_begin(struct saved_progress *progress) {
    struct bytes cached;
    progress->began = clock_now();
    progress->due = progress->began +
                    fmax(SAVE_SECONDS, (double)size_of(progress) / BYTES_A_SECOND / SAVE_SHARE);
    if (!is_saved(progress) || !disk_cache_read(progress->disk_cache, progress->key, &cached))
        return;
    struct reader reader = {cached.data, cached.size, false};
    for (size_t i = 0; size_of(progress) == cached.size && i < LENGTH(progress->arrays) &&
                       progress->arrays[i].size;
         i++)
        reader_take(&reader, progress->arrays[i].data, progress->arrays[i].size);
    free(cached.data);
}

static void show(const struct saved_progress *progress, double share_done, double now) {
    struct disk_cache *disk_cache = progress->disk_cache;
    const char *hint =
        now > progress->began + HINT_SECONDS ? atomic_exchange(&disk_cache->hint, NULL) : NULL;
    if (hint)
        observer_tell(disk_cache->observer, URGENCY_NOTE, "%s", hint);
    observer_task(disk_cache->observer, "solving", share_done);
}

bool progress_is_due(const struct saved_progress *progress, double share_done) {
    struct disk_cache *disk_cache = progress->disk_cache;
    if (!disk_cache)
        return false;
    const struct saved_progress *shown = NULL;
    double now = clock_now();
    if (atomic_compare_exchange_strong(&disk_cache->shown, &shown, progress) || shown == progress)
        show(progress, share_done, now);
    return is_saved(progress) &&
           (disk_cache->is_closing ? !progress->has_saved_for_exit : now >= progress->due);
}

void progress_save(struct saved_progress *progress) {
    if (!is_saved(progress))
        return;
    struct bytes cached = {0};
    double began = clock_now();
    bool is_closing = progress->disk_cache->is_closing;
    for (size_t i = 0; i < LENGTH(progress->arrays) && progress->arrays[i].size; i++)
        bytes_put(&cached, progress->arrays[i].data, progress->arrays[i].size);
    progress->disk_cache->write(progress->disk_cache->context, progress->key, &cached, true);
    free(cached.data);
    progress->due = clock_now() + fmax(SAVE_SECONDS, (clock_now() - began) / SAVE_SHARE);
    progress->has_saved = true;
    progress->has_saved_for_exit = is_closing;
}

void progress_end(struct saved_progress *progress) {
    const struct saved_progress *shown = progress;
    if (progress->disk_cache)
        atomic_compare_exchange_strong(&progress->disk_cache->shown, &shown, NULL);
}

struct cached {
    struct digest key;
    void *value; /* NULL while it is being made. */
    size_t bytes;
    void (*destroy)(void *value);
    unsigned users;
    struct cached *older, *newer; /* Its neighbours, while it is unused. */
};

struct cache {
    struct lock *lock;
    void *by_key, *by_value;
    struct cached unused; /* The head of a circular list. */
    size_t unused_bytes, budget_bytes;
    struct disk_cache *disk_cache;
};

static int compare_keys(const void *a, const void *b) {
    return digest_compare(&((const struct cached *)a)->key, &((const struct cached *)b)->key);
}

/* The addresses are scrambled, because only glibc balances its search trees. */
static int compare_values(const void *a, const void *b) {
    uint64_t left = (uintptr_t)((const struct cached *)a)->value * 0x9e3779b97f4a7c15;
    uint64_t right = (uintptr_t)((const struct cached *)b)->value * 0x9e3779b97f4a7c15;
    return (left > right) - (left < right);
}

struct cache *cache_create(size_t budget_bytes) {
    struct cache *cache = NEW(struct cache);
    *cache = (struct cache){.lock = lock_create(), .budget_bytes = budget_bytes};
    cache->unused.older = cache->unused.newer = &cache->unused;
    return cache;
}

void cache_set_disk(struct cache *cache, struct disk_cache *disk_cache) {
    cache->disk_cache = disk_cache;
}

struct disk_cache *cache_disk(const struct cache *cache) {
    return cache->disk_cache;
}

static void leave_unused(struct cache *cache, const struct cached *entry) {
    entry->older->newer = entry->newer;
    entry->newer->older = entry->older;
    cache->unused_bytes -= entry->bytes;
}

/* Destroying a value may release others, so that happens outside the lock. */
static void trim(struct cache *cache) {
    lock_take(cache->lock);
    while (cache->unused_bytes > cache->budget_bytes) {
        struct cached *oldest = cache->unused.newer;
        leave_unused(cache, oldest); /* NOLINT(clang-analyzer-unix.Malloc): this unlinks it. */
        tdelete(oldest, &cache->by_key, compare_keys);
        tdelete(oldest, &cache->by_value, compare_values);
        lock_release(cache->lock);
        oldest->destroy(oldest->value);
        free(oldest);
        lock_take(cache->lock);
    }
    lock_release(cache->lock);
}

void cache_destroy(struct cache *cache) {
    if (!cache)
        return;
    cache->budget_bytes = 0;
    trim(cache);
    lock_destroy(cache->lock);
    free(cache);
}

/* Values are evicted only on a miss, so a sweep that keeps returning to the same values loses
 * none. */
void *cache_hold(struct cache *cache, struct digest key) {
    struct cached *wanted = NEW(struct cached);
    wanted->key = key;
    lock_take(cache->lock);
    struct cached *entry =
        *(struct cached **)allocated(tsearch(wanted, &cache->by_key, compare_keys));
    if (entry->users++ == 0 && entry != wanted)
        leave_unused(cache, entry);
    while (entry != wanted && !entry->value)
        lock_wait(cache->lock);

    void *value = entry->value;
    lock_release(cache->lock);
    if (value)
        free(wanted);
    else
        trim(cache);
    return value;
}

void cache_put(struct cache *cache, struct digest key, void *value, size_t bytes,
               void (*destroy)(void *value)) {
    lock_take(cache->lock);
    struct cached *entry =
        *(struct cached **)tfind(&(struct cached){.key = key}, &cache->by_key, compare_keys);
    assert(value && !entry->value && entry->users > 0);
    entry->value = value;
    entry->bytes = bytes + sizeof *entry;
    entry->destroy = destroy;
    allocated(tsearch(entry, &cache->by_value, compare_values));
    lock_wake_all(cache->lock);
    lock_release(cache->lock);
}

void cache_release(struct cache *cache, const void *value) {
    if (!value)
        return;
    lock_take(cache->lock);
    struct cached *entry = *(struct cached **)tfind(&(struct cached){.value = (void *)value},
                                                    &cache->by_value, compare_values);
    assert(entry->users > 0);
    if (--entry->users == 0) {
        entry->newer = &cache->unused;
        entry->older = cache->unused.older;
        entry->older->newer = cache->unused.older = entry;
        cache->unused_bytes += entry->bytes;
    }
    lock_release(cache->lock);
}
