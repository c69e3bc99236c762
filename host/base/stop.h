/* A request to stop, which the work in hand can answer by saving what it has. */
#ifndef CHIPS_BASE_STOP_H
#define CHIPS_BASE_STOP_H

#include <stdatomic.h>

struct stop {
    atomic_int signal;    /* The number of the signal that came, or 0. */
    atomic_bool is_heard; /* Some thread watches `signal`, and gets 0.7 s to save and leave. */
};

#endif
