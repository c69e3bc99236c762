/* The file checkpoint.notes, which stores a result folder's cached results (base/cache.h):
 * exact values, trained policies and other work that is worth keeping between runs. All of it can
 * be worked out again, so a cached result that is damaged, unknown or cannot be written is ignored.
 */
#ifndef CHIPS_STUDY_STORE_CACHE_FILE_H
#define CHIPS_STUDY_STORE_CACHE_FILE_H

#include "base/cache.h"
#include "study/store/folder.h"

extern const char CACHE_FILE_NAME[];

struct cache_file;

/* Both return NULL on failure. Writing to a cache file that was opened to read does nothing. */
struct cache_file *cache_file_open(struct folder *folder, struct error *error);
struct cache_file *cache_file_open_to_read(const char *folder, struct error *error);
void cache_file_close(struct cache_file *cache_file);

/* Returns the interface for reading and writing cached results. It lasts as long as the cache file.
 */
struct disk_cache *cache_file_interface(struct cache_file *cache_file);
/* Copies the cached results that `into` lacks, except scratch results. */
void cache_file_import(struct cache_file *into, struct cache_file *from);
/* Deletes the scratch results, which hold the state of unfinished computations. */
void cache_file_drop_scratch(struct cache_file *cache_file);

#endif
