/* How a run keeps the user informed without printing anything itself. */
#ifndef CHIPS_BASE_OBSERVER_H
#define CHIPS_BASE_OBSERVER_H

#include "base/error.h"

#include <stddef.h>

enum urgency { URGENCY_NOTE, URGENCY_WARNING };

/* Games count training too. Where none are to be played, only the points tell. */
struct progress {
    double total, played, reused; /* The last with any that are not needed after all. */
    size_t points, points_done;
    bool is_compiling; /* A device is building a kernel. */
};

/* Any function may be NULL. Any thread may tell, or say how far the solver is with one policy. */
struct observer {
    void *context;
    void (*tell)(void *context, enum urgency urgency, const char *message);
    void (*advance)(void *context, struct progress progress);
    void (*solve)(void *context, double share_done);
};

PRINTF_LIKE(3)
void observer_tell(const struct observer *observer, enum urgency urgency, const char *format, ...);

#endif
