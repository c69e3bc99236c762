/* A device on a thread of its own. Any call to a driver may block, and here that holds up nothing
 * else: none of these functions waits for the device, but device_thread_destroy(). */
#ifndef CHIPS_SCHEDULE_DEVICE_THREAD_H
#define CHIPS_SCHEDULE_DEVICE_THREAD_H

#include "base/thread.h"
#include "sim/device.h"

/* With two launches queued, the device starts the second while the host takes in the first. */
enum { LAUNCH_QUEUE = 2 };

struct device_thread;

/* Rings `wakeup` whenever there is something to collect. */
struct device_thread *device_thread_create(struct device *device, sem_t *wakeup);

/* Waits for the launch in progress, and starts no other. It does not wait for a build: the thread
 * and its device are then abandoned. Takes NULL too. */
void device_thread_destroy(struct device_thread *thread);

/* Only while fewer than LAUNCH_QUEUE are uncollected. The launch stays the caller's, who may read
 * its jobs and ranges but nothing else until it is collected. */
void device_thread_submit(struct device_thread *thread, struct launch *launch);

/* What has become of the oldest launch. Each event is reported once. */
enum launch_event {
    LAUNCH_PENDING,
    LAUNCH_BUILDING, /* It waits for a kernel to be built, which can take many seconds. */
    LAUNCH_PLAYED,
    LAUNCH_FAILED, /* This sets `failure`, and ends the thread. */
};
enum launch_event device_thread_collect(struct device_thread *thread, struct error *failure);

#endif
