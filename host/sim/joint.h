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

    const struct graph *leader; /* The first line-up's own graph, while walks are being joined. */
    struct graph *own_graph;    /* The graph, unless that is a single line-up's own. */
    uint16_t *outcomes;         /* By end and line-up, where there are several. */
    bool is_by_throw;           /* Its graph's columns are throws, and not rolls. */
};

/* Whether a single line-up's walk is faster by throw. That is so where finding the roll would take
 * a lookup of its own at each step, and the dice have few ways to fall. */
bool joint_suits_throws(const struct game *game, const struct joint *joint);

/* Gives the walk a column for each way in which the dice can fall, with the first die's face as the
 * highest digit. The kernel can then roll them as a single die. */
void joint_use_throws(const struct game *game, struct joint *joint);

/* Joins what is worth joining among `count` single line-ups, and returns how many walks are left.
 * No walk but the first grows past `most_ends`. */
size_t joint_gather(const struct game *game, struct joint *joints, size_t count, size_t most_ends);

void joint_free(struct joint *joint);

static inline unsigned joint_outcome(const struct joint *joint, size_t end, size_t member) {
    return joint->outcomes ? joint->outcomes[end * joint->count + member] : (unsigned)end;
}

#endif
