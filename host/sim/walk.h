/* A walk: a policy as the engines play it. With a stream and a range of games, it fixes the counts.
 */
#ifndef CHIPS_ENGINE_WALK_H
#define CHIPS_ENGINE_WALK_H

#include "sim/check.h"
#include "sim/graph.h"

#include <pthread.h>

/* A round of Learn. Nothing here is owned. */
struct training {
    const struct graph *graph; /* Of the walk's policy, in which learners play at random. */
    enum credit credit;
    const uint16_t
        *greedy; /* By slot: 1 + the learner's own edge, or 0. NULL in the first round. */
    uint32_t explore;
};

struct tables;

struct walk {
    const struct policy *policy; /* Not owned. */
    struct training training;    /* Zeroed if games are only counted. */
    struct layout layout;        /* All but the parts that describe tables. */
    double moves_followed;       /* The size of the policy's graph, if it is known. */
    struct tables *tables;       /* What devices have needed so far. */
    pthread_mutex_t lock;        /* Of `tables`, which each device's thread may add to. */
};

/* Engines take turns at a job, a range of games at a time. */
struct job {
    uint64_t id; /* Not 0, and not the same as the job's before it. */
    struct walk *walk;
    struct stream stream;
    uint64_t games;     /* About how many there will be in all, to weigh the cost of tables. */
    bool needs_samples; /* No exact solver checks its counts, so the reference engine must. */
};

struct walk *walk_create(const struct policy *policy, const struct training *training);

/* No engine may still be playing it. */
void walk_destroy(struct walk *walk);

/* `per_game` is as in struct expectation. */
struct expectation walk_expectation(const struct walk *walk, const double *per_game);

#endif
