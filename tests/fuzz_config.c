/* A libFuzzer target for the config reader. docs/architecture.md says how to run it. */
#include "config/description.h"
#include "config/load.h"
#include "config/points.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    int file = memfd_create("config", 0);
    char path[64];
    snprintf(path, sizeof path, "/proc/self/fd/%d", file);
    if (write(file, data, size) != (ssize_t)size)
        abort();
    struct error error = {0};
    struct config *config =
        config_load((struct config_request){path, NULL, 0, NEEDS_STRATEGIES}, &error);
    if (config) {
        json_t *described = config_describe(config), *packed = config_pack(config);
        if (!described || !packed)
            abort();
        json_decref(described);
        json_decref(packed);
    } else if (error.status != STATUS_USAGE) {
        abort();
    }
    config_destroy(config);
    error_clear(&error);
    close(file);
    return 0;
}
