/* The workloads that the benchmark times. Changing one, or which of them are scored, needs a new
 * BENCH_WORKLOADS_VERSION. */
#ifndef CHIPS_CLI_BENCH_WORKLOAD_H
#define CHIPS_CLI_BENCH_WORKLOAD_H

#include "engine/schedule/pace.h"
#include "model/solve/exact.h"
#include "study/learn/learner.h"

/* How a workload runs. The first three ways use the device: Philox random numbers alone, play, and
 * training. The reference engine and the baseline, a plain C program, run on the host. */
enum way { WAY_PHILOX, WAY_PLAY, WAY_TRAINING, WAY_REFERENCE, WAY_BASELINE };

struct workload_kind {
    const char *name;
    const char *what;
    enum way way;
    bool is_scored;          /* It counts towards the headline score. */
    unsigned round;          /* The round of training to time, or 0 for no training. */
    const char *settings[4]; /* The config, as for --set. */
};

enum { WORKLOADS = 10, MOST_LINEUPS = 8 };
extern const struct workload_kind
    WORKLOAD_KINDS[WORKLOADS]; /* Those of the device come first, and the baseline last. */

/* Starts zeroed. */
struct workload {
    const struct workload_kind *kind;
    const char *kernel;
    uint64_t games; /* The games played so far; each turn plays new ones. */
    double rate;    /* Games a second in the last turn. */
    double last_seconds;
    unsigned threads; /* The baseline has as many as the device or, beside a GPU, every core. */
    char *skipped;    /* Why it cannot be measured, or NULL. Only the baseline is ever skipped. */

    struct device *device; /* For WAY_REFERENCE, a reference engine that the workload owns. */
    struct learner *learner;
    struct job *job;
    const void *prepared;
    struct pace pace;
    struct cost cost;
    struct counts counts;
    const struct exact *exact[MOST_LINEUPS];
    struct expectation expected[MOST_LINEUPS];
};

bool workload_prepare(struct workload *workload, const struct workload_kind *kind,
                      struct device *device, struct error *error);

/* Plays for about `seconds`, or for less while the rate is still being found. */
bool workload_take_turn(struct workload *workload, double seconds, struct error *error);

void workload_free(struct workload *workload);

#endif
