/* For the tests that start from a config's text. */
#ifndef CHIPS_TESTS_CONFIG_TEXT_H
#define CHIPS_TESTS_CONFIG_TEXT_H

#include "study/config/description.h"
#include "study/config/load.h"
#include "study/config/points.h"
#include "support.h"

#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static inline struct config *load_text(const char *text, size_t size, struct error *error) {
    int file = memfd_create("config", 0);
    char path[64];
    snprintf(path, sizeof path, "/proc/self/fd/%d", file);
    assert_int_equal(write(file, text, size), size);
    struct config *config =
        config_load((struct config_request){path, .needs = NEEDS_STRATEGIES}, error);
    close(file);
    return config;
}

/* Takes over the text, which must be valid. */
static inline struct config *load_valid(char *text) {
    struct error error = {0};
    struct config *config = load_text(text, strlen(text), &error);
    if (!config) {
        fail_msg("%s\n%s", text, error.message);
        abort();
    }
    free(text);
    return config;
}

#endif
