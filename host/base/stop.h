/* A request to stop, made by a signal. Running work can poll it, and save what it has. */
#ifndef CHIPS_BASE_STOP_H
#define CHIPS_BASE_STOP_H

#include <stdatomic.h>

struct stop {
    atomic_int signal; /* The number of the signal that came, or 0. */
    /* Whether some thread polls `signal`. If so, the process gets 0.7 s to save before it is
     * ended. */
    atomic_bool is_heard;
};

#endif
