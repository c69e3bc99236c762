#include "base/cache.h"

#include "base/memory.h"
#include "base/thread.h"

#include <search.h>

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
    uint64_t left = (uintptr_t)((const struct cached *)a)->value * 0x9e3779b97f4a7c15,
             right = (uintptr_t)((const struct cached *)b)->value * 0x9e3779b97f4a7c15;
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
    if (--entry->users == 0) {
        entry->newer = &cache->unused;
        entry->older = cache->unused.older;
        entry->older->newer = cache->unused.older = entry;
        cache->unused_bytes += entry->bytes;
    }
    lock_release(cache->lock);
}
