/* The cache folder, and the environment variables that drivers read when they start. */
#ifndef CHIPS_OPENCL_ENVIRONMENT_H
#define CHIPS_OPENCL_ENVIRONMENT_H

/* Gives PoCL a cache that it can write to and that no other rank shares, and shows the loader any
 * GPU driver that has no .icd file. The user's own choice of either stands. Call it before any
 * thread starts. `local_rank` is -1 outside MPI. */
void environment_prepare(int local_rank);

/* Makes a folder of this name in the user's cache, or in the temporary folder if the home is
 * read-only. Returns its path for the caller to free, or NULL if there is nowhere to write. */
char *environment_cache_folder(const char *name);

#endif
