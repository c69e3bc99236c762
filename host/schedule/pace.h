/* Sizes one worker's launches by time. They start small and settle at about 100 ms: long enough to
 * hide their overhead, and far below the two seconds at which a display driver kills one. Jobs that
 * must cost about the same share a pace, so a sweep does not start again at each point.
 *
 * Until a GPU is full, more games take it no longer. That time is its latency, and where it is over
 * 50 ms, launches settle at twice the latency, since a smaller launch would gain no time. */
#ifndef CHIPS_SCHEDULE_PACE_H
#define CHIPS_SCHEDULE_PACE_H

#include "sim/device.h"

/* What a job's games may cost. */
struct cost {
    uint64_t family;     /* Equal for jobs that share a pace. */
    double first_games;  /* So many take any device only a moment. */
    uint64_t most_games; /* In one part. Beyond this, a counter on a device could wrap. */
};

enum { PACE_FAMILIES = 256 };

/* Starts zeroed. */
struct pace {
    double least_games; /* A launch with fewer games would be no quicker. */
    struct {
        uint64_t family;
        double games;   /* That fill a launch. */
        double latency; /* The seconds of the quickest launch of `least_games`, or 0 before one. */
    } known[PACE_FAMILIES];
};

/* Tells the pace which device it is for. */
void pace_fit(struct pace *pace, const struct device_info *device);

struct cost pace_cost(const struct job *job);

/* The part of a launch that `games` take. */
double pace_share(const struct pace *pace, const struct cost *cost, uint64_t games);

/* The start of `wanted`, cut to take about `share` of a launch, and at least one game. */
struct range pace_cut(const struct pace *pace, const struct cost *cost, struct range wanted,
                      double share);

/* `costs` has one for each part. */
void pace_record(struct pace *pace, const struct launch *launch, const struct cost *const *costs);

#endif
