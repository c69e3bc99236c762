/* An engine plays ranges of games on one OpenCL device, or with the reference engine. Its calls
 * block, so a run gives each engine a thread (runner.h). */
#ifndef CHIPS_ENGINE_ENGINE_H
#define CHIPS_ENGINE_ENGINE_H

#include "opencl/devices.h"
#include "sim/walk.h"

/* SHAPE_AUTO is only ever asked for, and SHAPE_REFERENCE only ever reported. */
enum shape { SHAPE_CPU, SHAPE_GPU, SHAPE_DIRECT, SHAPE_AUTO, SHAPE_REFERENCE, SHAPES };
extern const char *const SHAPE_NAMES[SHAPES];

struct engine_options {
    enum shape shape;  /* Kept to wherever that shape can play the job. */
    size_t work_group; /* For the GPU shape; 0 lets the engine tune it. */
};

/* The outcome of a launch. */
struct batch {
    struct counts counts; /* The caller's to free. */
    double seconds;       /* By the host's clock, from before the first call to the driver. */
    enum shape kernel;
};

struct engine;

/* `device` must outlive the engine; NULL gives the reference engine. */
struct engine *engine_create(const struct device *device, struct engine_options options,
                             struct error *error);

void engine_destroy(struct engine *engine);

/* Plays a range that pace_cut() has sized.
 *
 * The first use of a kernel builds it and plays a sample against the reference engine; so does a
 * job that needs samples, at its start and every few seconds. After any failure, the engine can
 * only be destroyed. */
bool engine_play(struct engine *engine, const struct job *job, struct range range,
                 struct batch *batch, struct error *error);

/* Seconds spent building kernels and testing them. */
double engine_setup_seconds(const struct engine *engine);

/* Draws two words for each of about `*games` games, and nothing else: the device's ceiling. Sets
 * how many it drew, and checks a sample of them. */
bool engine_probe(struct engine *engine, uint64_t seed, uint64_t *games, double *seconds,
                  struct error *error);

#endif
