/* How a run keeps the user informed without printing anything itself. */
#ifndef CHIPS_BASE_OBSERVER_H
#define CHIPS_BASE_OBSERVER_H

#include "base/error.h"

enum urgency { URGENCY_NOTE, URGENCY_WARNING };

/* In games, training included. */
struct progress {
    double total;
    double played;
    double reused;
};

/* Either function may be NULL. Any thread may tell. */
struct observer {
    void *context;
    void (*tell)(void *context, enum urgency urgency, const char *message);
    void (*advance)(void *context, struct progress progress);
};

PRINTF_LIKE(3)
void observer_tell(const struct observer *observer, enum urgency urgency, const char *format, ...);

#endif
