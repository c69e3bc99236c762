/* Handles Ctrl-C, SIGTERM and SIGHUP. They are blocked and received by a thread of their own,
 * because the compiler of the PoCL driver replaces signal handlers. */
#ifndef CHIPS_CLI_SIGNALS_H
#define CHIPS_CLI_SIGNALS_H

#include "base/stop.h"

/* Call this before any other thread starts. After a signal, the process ends within a second,
 * whatever the other threads are doing. `stop` must last until the process ends. */
void signals_watch(struct stop *stop);

#endif
