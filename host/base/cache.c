#include "base/cache.h"

#include "base/memory.h"

#include <pthread.h>
#include <search.h>
#include <sys/queue.h>

struct cached {
    struct digest key;
    void *value; /* NULL while it is being made. */
    size_t bytes;
    void (*destroy)(void *value);
    unsigned users;
    TAILQ_ENTRY(cached) link;
};

struct cache {
    pthread_mutex_t lock;
    pthread_cond_t is_made;
    void *by_key, *by_value;
    TAILQ_HEAD(, cached) unused; /* Oldest first. */
    size_t unused_bytes, budget_bytes;
    struct notes *notes;
};

static int compare_keys(const void *a, const void *b) {
    return digest_compare(&((const struct cached *)a)->key, &((const struct cached *)b)->key);
}

static int compare_values(const void *a, const void *b) {
    uintptr_t left = (uintptr_t)((const struct cached *)a)->value,
              right = (uintptr_t)((const struct cached *)b)->value;
    return (left > right) - (left < right);
}

struct cache *cache_create(size_t budget_bytes) {
    struct cache *cache = NEW(struct cache);
    *cache = (struct cache){.lock = PTHREAD_MUTEX_INITIALIZER,
                            .is_made = PTHREAD_COND_INITIALIZER,
                            .budget_bytes = budget_bytes};
    TAILQ_INIT(&cache->unused);
    return cache;
}

void cache_set_notes(struct cache *cache, struct notes *notes) {
    cache->notes = notes;
}

struct notes *cache_notes(const struct cache *cache) {
    return cache->notes;
}

/* Destroying a value may release others, so that happens outside the lock. */
static void trim(struct cache *cache) {
    pthread_mutex_lock(&cache->lock);
    for (struct cached *oldest;
         cache->unused_bytes > cache->budget_bytes && (oldest = TAILQ_FIRST(&cache->unused));) {
        TAILQ_REMOVE(
            &cache->unused, oldest,
            link); /* NOLINT(clang-analyzer-unix.Malloc): it cannot see that this unlinks it. */
        cache->unused_bytes -= oldest->bytes;
        tdelete(oldest, &cache->by_key, compare_keys);
        tdelete(oldest, &cache->by_value, compare_values);
        pthread_mutex_unlock(&cache->lock);
        oldest->destroy(oldest->value);
        free(oldest);
        pthread_mutex_lock(&cache->lock);
    }
    pthread_mutex_unlock(&cache->lock);
}

void cache_destroy(struct cache *cache) {
    if (!cache)
        return;
    cache->budget_bytes = 0;
    trim(cache);
    free(cache);
}

/* Values are evicted only on a miss, so a sweep that keeps returning to the same values loses
 * none. */
void *cache_hold(struct cache *cache, struct digest key) {
    struct cached *wanted = NEW(struct cached);
    wanted->key = key;
    pthread_mutex_lock(&cache->lock);
    struct cached *entry =
        *(struct cached **)allocated(tsearch(wanted, &cache->by_key, compare_keys));
    if (entry->users++ == 0 && entry != wanted) {
        TAILQ_REMOVE(&cache->unused, entry, link);
        cache->unused_bytes -= entry->bytes;
    }
    while (entry != wanted && !entry->value)
        pthread_cond_wait(&cache->is_made, &cache->lock);
    void *value = entry->value;
    pthread_mutex_unlock(&cache->lock);
    if (value)
        free(wanted);
    else
        trim(cache);
    return value;
}

void cache_put(struct cache *cache, struct digest key, void *value, size_t bytes,
               void (*destroy)(void *value)) {
    pthread_mutex_lock(&cache->lock);
    struct cached *entry =
        *(struct cached **)tfind(&(struct cached){.key = key}, &cache->by_key, compare_keys);
    entry->value = value;
    entry->bytes = bytes + sizeof *entry;
    entry->destroy = destroy;
    allocated(tsearch(entry, &cache->by_value, compare_values));
    pthread_cond_broadcast(&cache->is_made);
    pthread_mutex_unlock(&cache->lock);
}

void cache_release(struct cache *cache, const void *value) {
    if (!value)
        return;
    pthread_mutex_lock(&cache->lock);
    struct cached *entry = *(struct cached **)tfind(&(struct cached){.value = (void *)value},
                                                    &cache->by_value, compare_values);
    if (--entry->users == 0) {
        TAILQ_INSERT_TAIL(&cache->unused, entry, link);
        cache->unused_bytes += entry->bytes;
    }
    pthread_mutex_unlock(&cache->lock);
}
