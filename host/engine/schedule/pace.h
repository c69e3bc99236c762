/* Decides how many games go into each of a worker's launches. Launches start small and grow to
 * about 100 ms: long enough to hide their overhead, and far below the two seconds at which a
 * display driver kills one. Jobs that should cost about the same per game form a family and share
 * one measured launch size, so a sweep does not start small again at each point.
 *
 * Until a GPU is fully occupied, more games take it no longer. That minimum time is its latency.
 * Where it is over 50 ms, launches grow to twice the latency, since smaller ones would gain no
 * time. A CPU draws dice for a whole block of games however few are wanted, so its launches last up
 * to a second if that is what it takes to fill a block on each core. */
#ifndef CHIPS_ENGINE_SCHEDULE_PACE_H
#define CHIPS_ENGINE_SCHEDULE_PACE_H

#include "engine/sim/device.h"

/* What is known of a job's cost before any of it is timed. */
struct cost {
    uint64_t family;    /* Equal for jobs that share a launch size. */
    double first_games; /* The size of a first launch, which is brief on any device. */
    double most_games;  /* The size of the largest launch. */
    bool is_long; /* As job_may_trip_watchdog() says. A GPU with a watchdog leaves it to the CPU. */
};

enum { PACE_FAMILIES = 256 };

/* One worker's launch sizes, in a small hash table of families. Starts zeroed. */
struct pace {
    bool has_watchdog;
    double least_games; /* A launch with fewer games would be no quicker. */
    double block_games; /* On a CPU, the games that fill a block on each core. */
    struct {
        uint64_t family;
        double games;   /* How many games fill a launch. */
        double latency; /* The shortest time seen for `least_games`, in seconds, or 0 if none. */
    } known[PACE_FAMILIES];
};

/* Tells the pace which device it is for. */
void pace_fit(struct pace *pace, const struct device_info *device);

struct cost pace_cost(const struct job *job);

/* Returns the fraction of a full launch that this many games take. */
double pace_share(const struct pace *pace, const struct cost *cost, uint64_t games);

/* Returns the start of `wanted`: enough games to fill about the fraction `share` of a launch, and
 * at least one. */
struct range pace_cut(const struct pace *pace, const struct cost *cost, struct range wanted,
                      double share);

/* Adjusts the launch sizes by the time that a played launch took. `costs` has an item for each of
 * its chunks. */
void pace_record(struct pace *pace, const struct launch *launch, const struct cost *const *costs);

#endif
