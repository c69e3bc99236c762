/* One point on its way to a result. It passes through stages: a round of training for each that its
 * learner asks for, and then the games that it is scored on. */
#ifndef CHIPS_RUN_EXPERIMENT_H
#define CHIPS_RUN_EXPERIMENT_H

#include "learn/learner.h"
#include "results/result.h"
#include "store/folder.h"
#include "study/setup.h"

struct experiment {
    struct point point;
    struct setup *setup;

    struct learner *learner; /* The rest is for a point that learns. */
    struct walk *training;   /* Of the current round. */
    double *audit;
    struct move_table *table; /* As of the last round that was graded. */
    struct prepared learned;
    double best_response;
    size_t graded, curve_capacity;
    struct round_result *curve; /* A row for each round that was graded. */
};

struct experiment *experiment_create(const struct point *point, struct setups *setups);
void experiment_destroy(struct experiment *experiment);

/* The current stage: a training round from 1, or 0 once there is none left. */
unsigned experiment_round(const struct experiment *experiment);

/* The stage's job, with no id yet. It lasts until the stage ends. */
struct job experiment_job(struct experiment *experiment);
struct expectation experiment_expectation(struct experiment *experiment);

/* Learns from a round's counts, and with `grade` has the solver say how good the policy now is. */
void experiment_end_round(struct experiment *experiment, const struct counts *counts, bool grade);

/* The policy that is scored. Only once training is over. */
struct prepared *experiment_play(struct experiment *experiment);

/* Saves what was learned under policies/, and returns the point's record, or NULL. `counts` is NULL
 * where nothing was simulated. */
struct result *experiment_conclude(struct experiment *experiment, struct config *config,
                                   const struct counts *counts, struct folder *folder,
                                   struct error *error);

#endif
