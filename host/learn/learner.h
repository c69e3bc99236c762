/* Learn: rounds of simulated games, each followed by an update of a greedy policy. It sees tallies
 * and the rules, and nothing of the solver. All its arithmetic is on integers or in a fixed order,
 * so equal tallies give equal policies everywhere. */
#ifndef CHIPS_LEARN_LEARNER_H
#define CHIPS_LEARN_LEARNER_H

#include "sim/walk.h"

struct estimate {
    double mean;   /* Of the final score. */
    double weight; /* As a number of visits, against the next round's. */
    bool is_known;
};

struct learner {
    const struct policy *policy; /* With the learners playing at random; not owned. */
    unsigned seats;              /* A bit for each seat that learns. */
    struct learning settings;
    struct graph *graph;
    unsigned rounds;            /* Finished so far. */
    struct estimate *estimates; /* By node or edge. */
    uint16_t *greedy;           /* As in struct training. */
};

struct learner *learner_create(const struct policy *policy, unsigned seats,
                               struct learning settings);
void learner_destroy(struct learner *learner);

/* The walk of the next round. Destroy it before that round's update. */
struct walk *learner_walk(const struct learner *learner);

/* Ends a round, and returns how many decisions it changed. */
uint64_t learner_update(struct learner *learner, const struct counts *counts);

/* The policy so far. The caller destroys it. */
struct move_table *learner_table(const struct learner *learner);

/* Just enough for another process to play the next round, or the finished policy. */
void learner_encode(const struct learner *learner, struct bytes *bytes);
void learner_decode(struct learner *learner, struct reader *reader);

#endif
