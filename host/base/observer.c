#include "base/observer.h"

#include "base/text.h"

#include <stdlib.h>

void observer_tell(const struct observer *observer, enum urgency urgency, const char *format, ...) {
    if (!observer->tell)
        return;
    va_list arguments;
    va_start(arguments, format);
    char *message = text_vformat(format, arguments);
    va_end(arguments);
    observer->tell(observer->context, urgency, message);
    free(message);
}

void observer_task(const struct observer *observer, const char *task, double share_done) {
    if (observer && observer->solve)
        observer->solve(observer->context, task, share_done);
}
