/* Runs a device on a thread of its own, because any call to a driver may block. Only
 * device_thread_destroy() ever waits for the device. */
#ifndef CHIPS_ENGINE_SCHEDULE_DEVICE_THREAD_H
#define CHIPS_ENGINE_SCHEDULE_DEVICE_THREAD_H

#include "base/thread.h"
#include "engine/sim/device.h"

/* With two launches queued, the device plays the second while the host processes the first. */
enum { LAUNCH_QUEUE = 2 };

struct device_thread;

/* The thread rings the bell `wakeup` whenever there is an event to collect. */
struct device_thread *device_thread_create(struct device *device, struct bell *wakeup);

/* Waits for the launch in progress, and starts no other. If the device is building a kernel, it
 * does not wait, but abandons the thread and the device. Accepts NULL. */
void device_thread_destroy(struct device_thread *thread);

/* Queues a launch. Fewer than LAUNCH_QUEUE launches must be uncollected. The caller still owns the
 * launch, but may read only its jobs and ranges until it is collected. */
void device_thread_submit(struct device_thread *thread, struct launch *launch);

/* The state of the oldest uncollected launch. Each event is reported once. */
enum launch_event {
    LAUNCH_PENDING,
    LAUNCH_BUILDING, /* It waits for a kernel to be built, which can take many seconds. */
    LAUNCH_PLAYED,
    LAUNCH_FAILED, /* This sets `failure`, and ends the thread. */
};
enum launch_event device_thread_collect(struct device_thread *thread, struct error *failure);

#endif
