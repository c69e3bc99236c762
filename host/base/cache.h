/* A thread-safe, reference-counted cache of values that are costly to make, such as policies and
 * lookup tables. A value's key is a digest of what it was made from. Values that nobody holds are
 * kept within a budget of bytes, and the least recently used are evicted first. */
#ifndef CHIPS_BASE_CACHE_H
#define CHIPS_BASE_CACHE_H

#include "base/disk_cache.h"

enum { USUAL_CACHE_BYTES = 64 << 20 };

struct cache;

struct cache *cache_create(size_t budget_bytes);

/* The cache carries the run's disk cache (disk_cache.h), so that code which makes a value can
 * also save it for later runs. It is NULL until it is set. */
void cache_set_disk(struct cache *cache, struct disk_cache *disk_cache);
struct disk_cache *cache_disk(const struct cache *cache);
/* Every value must have been released first. */
void cache_destroy(struct cache *cache);

/* Looks up a value, and waits if another thread is making it. If the result is NULL, the caller
 * must make the value and pass it to cache_put(). Either way, the caller then holds the value until
 * cache_release(). */
void *cache_hold(struct cache *cache, struct digest key);
void cache_put(struct cache *cache, struct digest key, void *value, size_t bytes,
               void (*destroy)(void *value));

/* Gives back a value that the caller holds. `value` may be NULL. */
void cache_release(struct cache *cache, const void *value);

#endif
