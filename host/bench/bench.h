/* The hardware benchmark. Its workloads run in turn, round after round, so that any other load on
 * the machine affects them all alike. The counts of every timed launch are checked. */
#ifndef CHIPS_BENCH_BENCH_H
#define CHIPS_BENCH_BENCH_H

#include "sim/device.h"

/* A workload's speed over the rounds, in games a second. */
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

/* Measures a device, and returns its entry for a benchmark record. Returns NULL on failure, so a
 * device that gives a wrong answer gets no score. */
json_t *bench_device(struct bench_request request, struct error *error);

#endif
