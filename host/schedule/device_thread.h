/* A device on a thread of its own. Any call to a driver may block, and here that holds up nothing
 * else: none of these functions waits for the device, but device_thread_destroy(). */
#ifndef CHIPS_SCHEDULE_DEVICE_THREAD_H
#define CHIPS_SCHEDULE_DEVICE_THREAD_H

#include "base/thread.h"
#include "sim/device.h"

/* With two launches queued, the device starts the second while the host takes in the first. */
enum { LAUNCH_QUEUE = 2 };

struct device_thread;

/* Rings `bell` whenever there is something to collect. */
struct device_thread *device_thread_create(struct device *device, sem_t *bell);

/* Waits for the launch in progress, and starts no other. Takes NULL too. */
void device_thread_destroy(struct device_thread *thread);

/* Only while fewer than LAUNCH_QUEUE are uncollected. The launch stays the caller's, who may read
 * its jobs and ranges but nothing else until it is collected. */
void device_thread_submit(struct device_thread *thread, struct launch *launch);

/* Whether the oldest launch is played, or has set `failure`. A failure ends the thread. */
bool device_thread_collect(struct device_thread *thread, struct error *failure);

#endif
