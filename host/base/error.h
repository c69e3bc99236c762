/* Error reporting. A function that fails fills in a struct error, which travels back to main() with
 * the exit status and a message that a user can act on. */
#ifndef CHIPS_BASE_ERROR_H
#define CHIPS_BASE_ERROR_H

#include <stdbool.h>

enum status {
    STATUS_DONE = 0,
    STATUS_FAILURE = 1, /* A device or a file failed. */
    STATUS_USAGE = 2,   /* The command line or the config is wrong. */
    STATUS_CHECK = 3,   /* A result failed its check. */
    STATUS_SIGNAL = 128 /* A signal stopped the run. The signal's number is added. */
};

/* An error starts zeroed. If it gets set, its owner must call error_clear(). */
struct error {
    int status;
    char *message;
};

#if defined(_WIN32) && !defined(__clang__)
#define PRINTF_STYLE gnu_printf /* There, plain "printf" means Microsoft's, which lacks %zu. */
#else
#define PRINTF_STYLE printf
#endif
#define PRINTF_LIKE(at) __attribute__((format(PRINTF_STYLE, at, (at) + 1)))

PRINTF_LIKE(3) void error_set(struct error *error, int status, const char *format, ...);

/* Puts "context: " before the message. */
PRINTF_LIKE(2) void error_prefix(struct error *error, const char *format, ...);

void error_clear(struct error *error);

/* For `return FAIL(...)` in a function that returns whether it succeeded. */
#define FAIL(error, status, ...) (error_set(error, status, __VA_ARGS__), false)

#endif
