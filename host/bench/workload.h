/* The benchmark's workloads. Changing one needs a new BENCH_WORKLOADS_VERSION. */
#ifndef CHIPS_RUN_WORKLOAD_H
#define CHIPS_RUN_WORKLOAD_H

#include "schedule/drive.h"
#include "study/experiment.h"

/* The first three run on the device. */
enum way { WAY_PHILOX, WAY_PLAY, WAY_TRAINING, WAY_REFERENCE, WAY_BASELINE };

struct workload_kind {
    const char *name;
    const char *what;
    enum way way;
    bool is_scored;          /* It counts towards the headline score. */
    unsigned round;          /* Of training. */
    const char *settings[4]; /* The config, as for --set. */
};

enum { WORKLOADS = 9 };
extern const struct workload_kind WORKLOAD_KINDS[WORKLOADS];

/* Starts zeroed. */
struct workload {
    const struct workload_kind *kind;
    const char *kernel;
    uint64_t games; /* So far; each turn plays new ones. */
    double rate;    /* In the last turn. */
    double last_seconds;

    struct config *config;
    struct setups setups;
    struct experiment *experiment;
    struct drive drive;
    struct counts counts;
    struct engine *reference;
};

bool workload_prepare(struct workload *workload, const struct workload_kind *kind,
                      struct engine *engine, struct error *error);

/* Plays for about `seconds`, or for less while the rate is still being found. */
bool workload_take_turn(struct workload *workload, double seconds, struct error *error);

/* Destroy the engine first. */
void workload_free(struct workload *workload);

#endif
