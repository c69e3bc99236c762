/* Plays a range of games on one engine from start to finish, for callers that have nothing else to
 * do. */
#ifndef CHIPS_ENGINE_DRIVE_H
#define CHIPS_ENGINE_DRIVE_H

#include "opencl/engine.h"
#include "schedule/pace.h"

struct drive {
    struct engine *engine;
    struct job job;
    struct pace pace;
    struct expectation expected;
    enum shape kernel; /* That played the last launch. */
};

/* Adds the games to `counts`, checking each launch. After a failure the engine can only be
 * destroyed. */
bool drive_play(struct drive *drive, struct range range, struct counts *counts,
                struct error *error);

#endif
