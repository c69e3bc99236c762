/* The hardware benchmark. Its workloads run in turn, round after round, so that any other load on
 * the machine affects them all alike. The counts of every timed launch are checked. */
#ifndef CHIPS_CLI_BENCH_BENCH_H
#define CHIPS_CLI_BENCH_BENCH_H

#include "base/stop.h"
#include "engine/sim/device.h"

struct bench_request {
    struct device *device;
    unsigned workloads; /* A bit for each of WORKLOAD_KINDS that is wanted. */
    double seconds;
    double
        extra_seconds; /* The most to add, on the scored workloads, while the score is in doubt. */
    void (*on_round)(const json_t *round); /* May be NULL. */
    const struct stop *stop;
};

/* Measures a device, and returns its entry for a benchmark record. Returns NULL on failure, so a
 * device that gives a wrong answer gets no score. After a request to stop, the entry has the rounds
 * that were finished and is marked `cut_short`. If there were none, the result is NULL with no
 * error. */
json_t *bench_device(struct bench_request request, struct error *error);

#endif
