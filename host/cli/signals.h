/* Ctrl-C, SIGTERM and SIGHUP. They are blocked and taken by a thread of their own, because PoCL's
 * compiler replaces signal handlers. */
#ifndef CHIPS_CLI_SIGNALS_H
#define CHIPS_CLI_SIGNALS_H

#include "base/stop.h"

/* Call it before any other thread starts. `stop` must last until the process ends, which on a
 * signal it does within a second, whatever the other threads are doing. */
void signals_watch(struct stop *stop);

#endif
