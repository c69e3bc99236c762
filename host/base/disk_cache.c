#include "base/disk_cache.h"

#include "base/clock.h"
#include "base/memory.h"

#include <math.h>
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

static bool is_noted(const struct saved_progress *progress) {
    return progress->disk_cache && progress->disk_cache->context &&
           size_of(progress) <= MOST_SAVED_BYTES &&
           digest_compare(&progress->key, &(struct digest){0}) != 0;
}

void progress_begin(struct saved_progress *progress) {
    struct bytes cached;
    progress->began = clock_now();
    progress->due = progress->began +
                    fmax(SAVE_SECONDS, (double)size_of(progress) / BYTES_A_SECOND / SAVE_SHARE);
    if (!is_noted(progress) || !disk_cache_read(progress->disk_cache, progress->key, &cached))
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
    observer_solve(disk_cache->observer, "solving", share_done);
}

bool progress_is_due(const struct saved_progress *progress, double share_done) {
    struct disk_cache *disk_cache = progress->disk_cache;
    if (!disk_cache)
        return false;
    const struct saved_progress *shown = NULL;
    double now = clock_now();
    if (atomic_compare_exchange_strong(&disk_cache->shown, &shown, progress) || shown == progress)
        show(progress, share_done, now);
    return is_noted(progress) &&
           (disk_cache->is_closing ? !progress->has_saved_for_exit : now >= progress->due);
}

void progress_save(struct saved_progress *progress) {
    if (!is_noted(progress))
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
