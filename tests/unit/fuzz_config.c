/* A libFuzzer target for the config reader and, on small boards, the solver. CONTRIBUTING.md
 * says how to run it. */
#include "model/match/exact.h"
#include "study/config/description.h"
#include "study/config/load.h"
#include "study/config/points.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

/* Solving the first point evaluates its formulas, and follows its tournament. */
static void solve_if_small(struct config *config) {
    struct point point;
    config_point(config, 0, &point);
    if (point.rules.chips.count > 6 || rules_count_rolls(&point.rules) > 30 ||
        lineup_learners(&point.lineup) || !point.rules.kind->has_chips)
        return;
    struct cache *cache = cache_create(USUAL_CACHE_BYTES);
    cache_release(cache, match_exact_hold(cache, &point.match, &point.rules, &point.lineup));
    cache_destroy(cache);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    int file = memfd_create("config", 0);
    char path[64];
    snprintf(path, sizeof path, "/proc/self/fd/%d", file);
    if (write(file, data, size) != (ssize_t)size)
        abort();
    struct error error = {0};
    struct config *config =
        config_load((struct config_request){path, .needs = NEEDS_STRATEGIES}, &error);
    if (config) {
        json_t *described = config_describe(config);
        struct bytes text = config_pack(config);
        json_t *packed = json_loadb((const char *)text.data, text.size, 0, NULL);
        free(text.data);
        if (!described || !packed)
            abort();
        json_decref(described);
        json_decref(packed);
        solve_if_small(config);
    } else if (error.status != STATUS_USAGE) {
        abort();
    }
    config_destroy(config);
    error_clear(&error);
    close(file);
    return 0;
}
