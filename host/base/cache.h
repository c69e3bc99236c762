/* Things that are costly to make, shared between threads under a digest of what they were made
 * from. What nobody uses is kept for a while, within a budget. */
#ifndef CHIPS_BASE_CACHE_H
#define CHIPS_BASE_CACHE_H

#include "base/notes.h"

enum { USUAL_CACHE_BYTES = 64 << 20 };

struct cache;

struct cache *cache_create(size_t budget_bytes);

/* Where whatever is made for the cache keeps its notes. NULL until it is set. */
void cache_set_notes(struct cache *cache, struct notes *notes);
struct notes *cache_notes(const struct cache *cache);
/* Only once everything has been released. */
void cache_destroy(struct cache *cache);

/* Waits if another thread is making the value. On NULL it is the caller's turn, and the caller must
 * follow with cache_put(). Either way, the caller then holds the value. */
void *cache_hold(struct cache *cache, struct digest key);
void cache_put(struct cache *cache, struct digest key, void *value, size_t bytes,
               void (*destroy)(void *value));

/* Takes NULL too. */
void cache_release(struct cache *cache, const void *value);

#endif
