/* An engine on a thread of its own. Any OpenCL call may block, and here that holds up nothing else:
 * none of these functions waits for the device, but runner_destroy(). */
#ifndef CHIPS_ENGINE_RUNNER_H
#define CHIPS_ENGINE_RUNNER_H

#include "opencl/engine.h"

/* With two ranges queued, the device starts the second while the host takes in the first. */
enum { RUNNER_QUEUE = 2 };

struct runner;

/* A device that cannot be opened fails its first range. */
struct runner *runner_create(const struct device *device, struct engine_options options);

/* Waits for the launch in progress. Destroy a runner before the walks that it was given. */
void runner_destroy(struct runner *runner);

/* Only while fewer than RUNNER_QUEUE ranges are uncollected. */
void runner_submit(struct runner *runner, const struct job *job, struct range range);

/* Takes the oldest range's batch, which is left empty if it is not finished. After a failure, the
 * runner can only be destroyed. */
bool runner_collect(struct runner *runner, struct batch *batch, struct error *error);

#endif
