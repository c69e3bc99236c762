/* The hardware benchmark. Its workloads take turns, round after round, so that whatever else the
 * machine is doing weighs on them all alike. The counts of every timed launch are checked. */
#ifndef CHIPS_BENCH_BENCH_H
#define CHIPS_BENCH_BENCH_H

#include "sim/device.h"

/* Games a second, over the rounds. */
struct rates {
    double median;
    double lowest;
    double highest;
};

struct bench_request {
    struct device *device;
    double seconds;
    void (*on_round)(void *context, json_t *round); /* May be NULL. */
    void *context;
};

/* The device's entry for a benchmark record, or NULL: a wrong answer gets no score. */
json_t *bench_device(struct bench_request request, struct error *error);

#endif
