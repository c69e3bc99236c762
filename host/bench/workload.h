/* The benchmark's workloads. Changing one, or what is scored, needs a new BENCH_WORKLOADS_VERSION.
 */
#ifndef CHIPS_BENCH_WORKLOAD_H
#define CHIPS_BENCH_WORKLOAD_H

#include "learn/learner.h"
#include "schedule/pace.h"
#include "solve/exact.h"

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

enum { WORKLOADS = 10, MOST_LINEUPS = 8 };
extern const struct workload_kind WORKLOAD_KINDS[WORKLOADS]; /* The baseline is the last. */

/* Starts zeroed. */
struct workload {
    const struct workload_kind *kind;
    const char *kernel;
    uint64_t games; /* So far; each turn plays new ones. */
    double rate;    /* In the last turn. */
    double last_seconds;
    char *skipped; /* Why it cannot be measured, or NULL. Only the baseline is ever skipped. */

    struct device *device;
    struct device *reference;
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

/* In the last turn, with each line-up's games counted. */
double workload_scored_rate(const struct workload *workload);

void workload_free(struct workload *workload);

#endif
