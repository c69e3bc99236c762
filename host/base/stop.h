/* A request to stop, such as Ctrl-C. Running work can poll it, and save what it has. */
#ifndef CHIPS_BASE_STOP_H
#define CHIPS_BASE_STOP_H

#include <stdatomic.h>

struct stop {
    atomic_int signal; /* The number of the signal that came, or 0. */
    /* How long the process gets to save its work before it is ended. Whoever polls `signal` sets
     * this. */
    _Atomic double grace_seconds;
};

/* Call this before any other thread starts. After a request, the process ends within that grace,
 * whatever the other threads are doing.
 *
 * Another program can make the request on any system by writing to, or closing, a pipe that this
 * one has inherited. CHIPS_STOP_PIPE gives its descriptor, or on Windows its handle. */
struct stop *stop_watch(void);

#endif
