/* Sizes launches by time. They start small and settle at about 100 ms: long enough to hide their
 * overhead, and far below the two seconds at which a display driver kills one. */
#ifndef CHIPS_ENGINE_PACE_H
#define CHIPS_ENGINE_PACE_H

#include "sim/walk.h"

/* One engine's pace on one job. */
struct pace {
    uint64_t games; /* For the next launch. */
    uint64_t most;  /* Beyond this, a counter on the device could wrap. */
};

struct pace pace_begin(const struct walk *walk);
void pace_record(struct pace *pace, uint64_t games, double seconds);

/* The start of `wanted`, cut to the size of the next launch. */
struct range pace_cut(const struct pace *pace, struct range wanted);

#endif
