#include "opencl/environment.h"

#include "base/file.h"
#include "base/text.h"
#include "opencl/drivers.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

/* Makes the folder, and returns `path` if this user owns it and can write to it. Otherwise it frees
 * `path` and returns NULL. */
static char *make_own_folder(char *path) {
    struct error ignored = {0};
    struct stat found;
    bool usable = file_make_folder(path, &ignored) && lstat(path, &found) == 0 &&
                  found.st_uid == geteuid() && access(path, W_OK) == 0;
    error_clear(&ignored);
    if (usable)
        return path;
    free(path);
    return NULL;
}

static char *make_cache(void) {
    const char *cache = getenv("XDG_CACHE_HOME"), *home = getenv("HOME"), *tmp = getenv("TMPDIR");
    char *root = make_own_folder(
        cache && *cache ? text_format("%s/chips", cache)
                        : text_format("%s/.cache/chips", home && *home ? home : "/dev/null"));
    return root ? root
                : make_own_folder(
                      text_format("%s/chips-%u", tmp && *tmp ? tmp : "/tmp", (unsigned)geteuid()));
}

char *environment_cache_folder(const char *name) {
    char *root = make_cache(), *path = root ? text_format("%s/%s", root, name) : NULL;
    free(root);
    if (!path)
        return NULL;
    path = make_own_folder(path);
    if (path)
        chmod(path, S_IRWXU); /* It holds code that will be run, so nobody else may write to it. */
    return path;
}

static void choose_pocl_cache(int local_rank) {
    char host[256] = "";
    gethostname(host, sizeof host - 1); /* A cluster's nodes share their home folders. */
    char *name = local_rank < 0 ? text_copy("pocl") : text_format("pocl-%s-%d", host, local_rank),
         *path = environment_cache_folder(name);
    if (path)
        setenv("POCL_CACHE_DIR", path, 1);
    free(path);
    free(name);
}

void environment_prepare(int local_rank) {
    if (!getenv("POCL_CACHE_DIR"))
        choose_pocl_cache(local_rank);
    if (getenv("OCL_ICD_VENDORS") || getenv("OPENCL_VENDOR_PATH"))
        return;
    char *cache = make_cache(), *vendors = cache ? drivers_gather("", cache) : NULL;
    if (vendors)
        setenv("OCL_ICD_VENDORS", vendors, 1);
    free(vendors);
    free(cache);
}
