/* A point on its way to a result. */
#ifndef CHIPS_STUDY_MEMBER_H
#define CHIPS_STUDY_MEMBER_H

#include "results/result.h"
#include "sim/counts.h"
#include "solve/exact.h"
#include "study/study.h"

struct member {
    struct point point;
    struct range slice; /* Of the games that it is scored on, those that this run wants. */

    struct digest games_key;
    struct digest training_key; /* Of its first round; without training, the same as `games_key`. */

    struct lineup lineup; /* Once it is trained. */
    struct round_result *rounds;
    const struct exact *exact;
    struct result *result;
};

#endif
