/* A member of a group (group.h): one point, and the state that builds up as it is trained, solved
 * and played. */
#ifndef CHIPS_STUDY_MEMBER_H
#define CHIPS_STUDY_MEMBER_H

#include "results/result.h"
#include "sim/counts.h"
#include "solve/exact.h"
#include "study/study.h"

struct member {
    struct point point;
    struct range slice; /* The point's games that this run plays; a shard may have only some. */

    struct digest games_key;
    struct digest training_key; /* The key of training round 1, or else `games_key`. */

    struct lineup lineup; /* The point's line-up after any training. */
    struct round_result *rounds;
    const struct exact *exact;
    char *json; /* The result, as results.json has it. */
    struct result *result;
};

#endif
