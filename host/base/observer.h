/* How a run keeps the user informed without printing anything itself. */
#ifndef CHIPS_RUN_OBSERVER_H
#define CHIPS_RUN_OBSERVER_H

#include "base/error.h"

enum urgency { URGENCY_NOTE, URGENCY_WARNING };

/* In games, training included. */
struct headway {
    double total;
    double played;
    double reused;
};

/* Either function may be NULL. */
struct observer {
    void *context;
    void (*tell)(void *context, enum urgency urgency, const char *message);
    void (*advance)(void *context, struct headway headway);
};

PRINTF_LIKE(3)
void observer_tell(const struct observer *observer, enum urgency urgency, const char *format, ...);

#endif
