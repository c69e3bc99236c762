/* The folder that holds compiled kernels and the list of drivers: `chips` in the user's cache, or
 * one in the temporary folder if that is read-only or full. Everything in it can be made again. */
#ifndef CHIPS_ENGINE_OPENCL_CACHE_FOLDER_H
#define CHIPS_ENGINE_OPENCL_CACHE_FOLDER_H

#include "base/digest.h"
#include "engine/sim/device.h"

#define POCL_PLATFORM "Portable Computing Language"

enum { MOST_CACHED_PROGRAMS = 200 }; /* About three times the number of variants. */

/* Makes a folder of this name in the cache, or with "" the cache itself. Only this user can open
 * it, since it holds code that will be run. Returns its path for the caller to free, or NULL if
 * there is nowhere to write. */
char *cache_folder_make(const char *name);

/* Of what matches `pattern` in such a folder, deletes all but the `spared` newest. Nothing is
 * deleted until it is so many seconds old. `folder` may be NULL. */
void cache_folder_prune(const char *folder, const char *pattern, size_t spared, double seconds);

/* If there is nowhere to write, says which folders were tried. Otherwise returns NULL. The caller
 * frees the text. */
char *cache_folder_trouble(void);

/* What to do about the cache after a device failed to build or run a kernel. The caller frees it.
 */
char *cache_folder_advice(const struct device_info *device);

/* ---- Compiled programs ---- */

/* A disk cache of compiled OpenCL programs, in the user's cache folder. Some drivers take ten
 * seconds to compile a variant, and keep no cache of their own. Losing a binary only costs that
 * time again, so nothing here reports an error. */

/* Returns false if the file is missing or damaged. Otherwise the caller frees the data. */
bool binaries_load(struct digest key, struct bytes *binary);

/* Several processes may save the same key at once. */
void binaries_save(struct digest key, const struct bytes *binary);

/* Deletes them all. A failed check calls for that, since a compiler that is mended later may keep
 * its version number. */
void binaries_discard(void);

#endif
