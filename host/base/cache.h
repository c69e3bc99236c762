/* Keeps what is costly to make, so that it is made only once: on disk for later runs, and in
 * memory for the threads of this one. */
#ifndef CHIPS_BASE_CACHE_H
#define CHIPS_BASE_CACHE_H

#include "base/bytes.h"
#include "base/digest.h"
#include "base/observer.h"

#include <stdatomic.h>

/* ---- The disk cache ---- */

/* The disk cache saves work for later runs: the solver's results, trained policies, and the state
 * of unfinished computations. A cached result is a string of bytes, stored under a digest. Losing
 * one only costs the time to do its work again.
 *
 * The caller supplies the storage. Every function accepts NULL in place of a struct disk_cache, and
 * then stores nothing. */

/* The storage for cached results, and the state of the solver's progress display. Any thread may
 * use it. A "scratch" result is needed only until the run is finished. */
struct disk_cache {
    void *context; /* NULL if nothing is stored, and progress is only displayed. */
    bool (*read)(void *context, struct digest key, struct bytes *cached);
    void (*write)(void *context, struct digest key, const struct bytes *cached, bool is_scratch);

    const struct observer *observer;
    const char *_Atomic hint; /* A message shown once, if a computation takes long. */
    _Atomic(const struct saved_progress *) shown; /* The computation whose progress is displayed. */
    atomic_bool is_closing;                       /* A signal is about to end the process. */
};

/* Returns false if there is no such cached result. Otherwise the caller frees its data. */
bool disk_cache_read(struct disk_cache *disk_cache, struct digest key, struct bytes *cached);
/* Stores the cached result, and frees its data. */
void disk_cache_write(struct disk_cache *disk_cache, struct digest key, struct bytes *cached);

/* A long computation that can be resumed. Its whole state is in `arrays`, which are saved as a
 * scratch result every few seconds, so that a later run can go on from there. Arrays of more than
 * MOST_SAVED_BYTES are not saved. */
enum { MOST_SAVED_BYTES = 320 << 20 };
struct saved_progress {
    struct disk_cache *disk_cache;
    struct digest key; /* The cached result's key, or all zeros to save nothing. */
    struct {
        void *data;
        size_t size;
    } arrays[4];
    double began, due; /* When the work began, and when the next save is due. */
    bool has_saved, has_saved_for_exit;
};

/* Starts the clock, and restores the arrays if an earlier run saved them. */
void progress_begin(struct saved_progress *progress);
/* Displays the progress, and returns whether it is time to call progress_save(). Several threads
 * may call it at once. */
bool progress_is_due(const struct saved_progress *progress, double share_done);
void progress_save(struct saved_progress *progress);
void progress_end(struct saved_progress *progress);

/* ---- The cache in memory ---- */

/* A thread-safe, reference-counted cache of values that are costly to make, such as policies and
 * lookup tables. A value's key is a digest of what it was made from. Values that nobody holds are
 * kept within a budget of bytes, and the least recently used are evicted first. */

enum { USUAL_CACHE_BYTES = 64 << 20 };

struct cache;

struct cache *cache_create(size_t budget_bytes);

/* The cache carries the run's disk cache, so that code which makes a value can
 * also save it for later runs. It is NULL until it is set. */
void cache_set_disk(struct cache *cache, struct disk_cache *disk_cache);
struct disk_cache *cache_disk(const struct cache *cache);
/* A value that is still held is not freed. Only a device that was abandoned while it compiled a
 * kernel leaves one. */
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
