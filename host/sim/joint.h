/* Several line-ups that never pick at random are themselves one walk, on tuples of their positions.
 * An end of that walk says how each of them ended. Alike ones keep it small, and then cost one
 * lookup for all. */
#ifndef CHIPS_SIM_JOINT_H
#define CHIPS_SIM_JOINT_H

#include "sim/graph.h"
#include "sim/job.h"

struct joint {
    const struct graph *graph; /* NULL for direct play. Its `outcomes` are the ends. */
    size_t count;
    uint8_t lineups[MAX_JOB_LINEUPS]; /* As the job numbers them. */

    /* The rest is for more than one. */
    struct graph *own_graph;
    uint16_t *outcomes; /* By end and line-up. */
    bool is_paired;     /* As in struct walk. */
};

/* Joins what is worth joining among `count` single line-ups, and returns how many walks are left.
 */
size_t joint_gather(const struct game *game, struct joint *joints, size_t count);

void joint_free(struct joint *joint);

static inline unsigned joint_outcome(const struct joint *joint, size_t end, size_t member) {
    return joint->outcomes ? joint->outcomes[end * joint->count + member] : (unsigned)end;
}

#endif
