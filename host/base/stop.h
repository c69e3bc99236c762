/* Ctrl-C, SIGTERM and SIGHUP. They are blocked and taken by a thread of their own, because PoCL's
 * compiler replaces signal handlers. */
#ifndef CHIPS_BASE_STOP_H
#define CHIPS_BASE_STOP_H

#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>

struct stop {
    sigset_t signals;
    atomic_int signal;    /* The one that came, or 0. */
    atomic_bool is_heard; /* Someone watches `signal`, and gets 0.7 s to save and leave. */
};

/* Call it before any other thread starts. `stop` must last until the process ends, which on a
 * signal it does within a second, whatever the other threads are doing. */
void stop_watch(struct stop *stop);

#endif
