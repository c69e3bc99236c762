/* Callbacks through which a run reports messages and progress, so that it prints nothing itself. */
#ifndef CHIPS_BASE_OBSERVER_H
#define CHIPS_BASE_OBSERVER_H

#include "base/error.h"

#include <stddef.h>

enum urgency { URGENCY_NOTE, URGENCY_WARNING };

/* How far a run has come. A "point" is one row of its results. If there are no games to play, only
 * the points show progress. */
struct progress {
    /* Numbers of games, including those of training. `reused` counts games that were already
     * stored, and games that turned out not to be needed. */
    double total, played, reused;
    size_t points, points_done;
    bool is_compiling; /* A device is building a kernel. */
};

/* Any callback may be NULL. `solve` reports how far a long task on the host is, such as "solving".
 * It and `tell` may be called from any thread. */
struct observer {
    void *context;
    void (*tell)(void *context, enum urgency urgency, const char *message);
    void (*advance)(void *context, struct progress progress);
    void (*solve)(void *context, const char *task, double share_done);
};

/* `observer` may be NULL. */
void observer_task(const struct observer *observer, const char *task, double share_done);

PRINTF_LIKE(3)
void observer_tell(const struct observer *observer, enum urgency urgency, const char *format, ...);

#endif
