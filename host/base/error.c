#include "base/error.h"

#include "base/text.h"

#include <stdlib.h>

void error_set(struct error *error, int status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *message = text_vformat(format, arguments);
    va_end(arguments);
    free(error->message);
    *error = (struct error){status, message};
}

void error_prefix(struct error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *context = text_vformat(format, arguments);
    va_end(arguments);
    error_set(error, error->status, "%s: %s", context, error->message);
    free(context);
}

void error_clear(struct error *error) {
    free(error->message);
    *error = (struct error){0};
}
