/* Sets up the environment that OpenCL drivers read on Linux. */
#include "engine/opencl/environment.h"

#include "base/file.h"
#include "base/text.h"
#include "engine/opencl/cache_folder.h"
#include "engine/opencl/drivers.h"

#include <stdlib.h>
#include <unistd.h>

static const double MINUTE = 60, MONTH = 30 * 24 * 3600;

/* PoCL never deletes anything, not even the empty file that it makes in each run. */
static void choose_pocl_cache(int local_rank) {
    char host[256] = "";
    gethostname(host, sizeof host - 1); /* A cluster's nodes share their home folders. */
    char *name = local_rank < 0 ? text_copy("pocl") : text_format("pocl-%s-%d", host, local_rank);
    char *path = cache_folder_make(name);
    if (path)
        setenv("POCL_CACHE_DIR", path, 1);
    cache_folder_prune(path, "tempfile_*", 0, 10 * MINUTE);
    cache_folder_prune(path, "*/*", MOST_CACHED_PROGRAMS, 10 * MINUTE);

    char *cache = local_rank <= 0 ? cache_folder_make("") : NULL;
    cache_folder_prune(cache, "pocl-*", 0, MONTH);
    free(cache);
    free(path);
    free(name);
}

void environment_prepare(int local_rank) {
    if (!getenv("POCL_CACHE_DIR"))
        choose_pocl_cache(local_rank);
    drivers_load_nvidia("");
    if (getenv("OCL_ICD_VENDORS") || getenv("OPENCL_VENDOR_PATH"))
        return;
    char *cache = cache_folder_make("");
    char *vendors = cache ? drivers_gather("", cache) : NULL;
    if (vendors)
        setenv("OCL_ICD_VENDORS", vendors, 1);
    free(vendors);
    free(cache);
}

bool environment_has_opencl(void) {
    return true;
}

char *environment_hint(void) {
    return drivers_hint("", drivers_have_nvidia());
}

/* The variables can bring in a driver from anywhere, or a simulator in place of the loader. */
bool environment_may_have_gpu(void) {
    return getenv("OCL_ICD_VENDORS") || getenv("OCL_ICD_FILENAMES") ||
           getenv("OPENCL_VENDOR_PATH") || getenv("LD_PRELOAD") || drivers_may_have_gpu("");
}

bool environment_check_pocl(struct error *error) {
    const char *cache = getenv("POCL_CACHE_DIR");
    if (!cache || !*cache ||
        (file_make_folder(cache, error) &&
         (access(cache, W_OK) == 0 || file_fail(error, "write to", cache))))
        return true;
    error_prefix(error, "no OpenCL device was found, and PoCL cannot use POCL_CACHE_DIR=%s", cache);
    return false;
}
