/* What a point needs that depends only on its rules and strategies. Points that differ in their
 * seed or their number of games share one, with its solved values and its tables on the devices. */
#ifndef CHIPS_RUN_SETUP_H
#define CHIPS_RUN_SETUP_H

#include "base/digest.h"
#include "config/config.h"
#include "sim/walk.h"
#include "solve/exact.h"

/* A policy, and all that is worked out from it. */
struct prepared {
    struct policy *policy;
    struct walk *walk;
    struct exact *exact; /* Ask prepared_exact(). */
};

/* Takes over the policy. */
struct prepared prepared_create(struct policy *policy);
void prepared_free(struct prepared *prepared);

/* NULL on a board that is too large. */
const struct exact *prepared_exact(struct prepared *prepared);

struct setup {
    struct game *game;
    struct prepared play; /* Learners play at random in it. */
    struct digest key;
    unsigned users;
    struct setup *older;
};

/* The setups in use, and the last few that were. Starts zeroed. */
struct setups {
    struct setup *newest;
};

struct setup *setups_acquire(struct setups *setups, const struct point *point);
void setup_release(struct setup *setup);
void setups_free(struct setups *setups);

/* Names the games of a point's training round, or with 0 those that it is scored on. Equal keys
 * mean that every game goes the same way. */
struct digest point_key(const struct point *point, unsigned round);

#endif
