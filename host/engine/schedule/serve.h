/* The main loop of every MPI rank but rank 0. Such a rank plays the launches that it is sent, and
 * touches no config or result file. */
#ifndef CHIPS_ENGINE_SCHEDULE_SERVE_H
#define CHIPS_ENGINE_SCHEDULE_SERVE_H

#include "engine/device/devices.h"
#include "engine/schedule/cluster.h"

/* Returns when rank 0 says to stop. A failure is sent to rank 0, which reports it. */
void serve(struct cluster *cluster, struct device_request request);

/* Rank 0 calls this to stop the other ranks. It waits until they have all answered. */
void serve_dismiss(struct cluster *cluster);

#endif
