/* Joins several line-ups into one walk, so that one lookup takes a step for all of them. None may
 * pick at random. The walk's graph is the product of theirs: a node is a tuple of their positions,
 * and an end says how each of them ended. It stays small if the line-ups mostly make the same
 * moves. */
#ifndef CHIPS_SIM_JOINT_H
#define CHIPS_SIM_JOINT_H

#include "sim/graph.h"
#include "sim/job.h"

/* The line-ups that one walk plays. There may be just one. */
struct joint {
    const struct graph *graph; /* NULL if the walk follows no edges. Its `outcomes` are the ends. */
    size_t count;              /* The number of line-ups. */
    uint8_t lineups[MAX_JOB_LINEUPS]; /* Their indices in the job. */

    const struct graph *leader; /* The first line-up's own graph, while walks are being joined. */
    struct graph *own_graph;    /* `graph` if the joint owns it, and otherwise NULL. */
    uint16_t *outcomes;         /* By end and line-up: its outcome. NULL for a single line-up. */
    bool is_by_throw;           /* Whether the graph's columns are throws, and not rolls. */
};

/* Whether a single line-up's walk would be faster after joint_use_throws(). That is so where
 * finding the roll would take a lookup of its own at each step, and the dice have few ways to
 * fall. */
bool joint_suits_throws(const struct game *game, const struct joint *joint);

/* Gives the walk a column for each way in which the dice can fall, with the first die's face as the
 * highest digit. The kernel can then roll them as a single die. */
void joint_use_throws(const struct game *game, struct joint *joint);

/* Takes `count` joints of one line-up each, and merges in place those that are worth merging.
 * Returns how many are left. No walk but the first grows past `most_ends` ends. */
size_t joint_gather(const struct game *game, struct joint *joints, size_t count, size_t most_ends);

void joint_free(struct joint *joint);

/* The outcome of the joint's line-up number `member` at one end of the walk. */
static inline unsigned joint_outcome(const struct joint *joint, size_t end, size_t member) {
    return joint->outcomes ? joint->outcomes[end * joint->count + member] : (unsigned)end;
}

#endif
