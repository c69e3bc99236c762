/* The life of every rank but the first: it plays the launches that it is sent, and touches no file.
 */
#ifndef CHIPS_SCHEDULE_SERVE_H
#define CHIPS_SCHEDULE_SERVE_H

#include "schedule/cluster.h"
#include "schedule/devices.h"

/* Returns when rank 0 says to stop. A failure is rank 0's to report. */
void serve(struct cluster *cluster, struct device_request request);

/* For rank 0: stops the others, and waits until they have. */
void serve_dismiss(struct cluster *cluster);

#endif
