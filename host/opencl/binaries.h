/* A disk cache of compiled OpenCL programs, in the user's cache folder. Some drivers take ten
 * seconds to compile a variant, and keep no cache of their own. Losing a binary only costs that
 * time again, so nothing here reports an error. */
#ifndef CHIPS_OPENCL_BINARIES_H
#define CHIPS_OPENCL_BINARIES_H

#include "base/digest.h"

/* Returns false if the file is missing or damaged. Otherwise the caller frees the data. */
bool binaries_load(struct digest key, struct bytes *binary);

/* Several processes may save the same key at once. */
void binaries_save(struct digest key, const struct bytes *binary);

/* Deletes them all. A failed check calls for that, since a compiler that is mended later may keep
 * its version number. */
void binaries_discard(void);

#endif
