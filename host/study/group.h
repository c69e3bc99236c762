/* A group: neighbouring points of one combination, which are played together on the same dice. It
 * goes from points to results on a thread of its own: train, solve, play, conclude. */
#ifndef CHIPS_STUDY_GROUP_H
#define CHIPS_STUDY_GROUP_H

#include "study/member.h"
#include "study/play.h"

enum { MAX_GROUP_POINTS = 16 };

/* How far a run takes its points. */
enum aim {
    AIM_RESULTS,
    AIM_COUNTS, /* A shard leaves them in its checkpoint. */
    AIM_EXACT,  /* Nothing is played. */
    AIM_POLICY, /* Training alone. */
};

struct group {
    struct shared *shared;
    struct folder *folder; /* For learned policies. */
    enum aim aim;
    const struct scorecard *card;
    struct settings settings;
    struct member *members;
    size_t count, capacity;
};

/* Whether they would store anything under the same key. Such groups must take turns, and the second
 * then finds its games in the checkpoint. */
bool groups_share_key(const struct group *a, const struct group *b);

/* Fails with no error if the run is being stopped. */
bool group_work(struct group *group, struct error *error);

void group_free(struct group *group);

#endif
