/* A group is a few neighbouring points of one combination. They are played together on the same
 * dice (common random numbers). Each group has a thread of its own, which takes it through four
 * steps: train, solve, play and conclude. */
#ifndef CHIPS_STUDY_GROUP_H
#define CHIPS_STUDY_GROUP_H

#include "study/member.h"
#include "study/play.h"

/* A group of points that are compared with each other may be larger. */
enum { MAX_GROUP_POINTS = 16 };

/* What a run is to produce. */
enum aim {
    AIM_RESULTS, /* Result files, from simulation. */
    AIM_COUNTS,  /* Only counts in the checkpoint, as for a shard. */
    AIM_EXACT,   /* Result files with exact values only; nothing is played. */
    AIM_POLICY,  /* Only a trained policy. */
};

struct group {
    struct shared *shared;
    struct folder *folder; /* Where learned policies are written. */
    enum aim aim;
    const struct scorecard *card;
    struct settings settings;
    struct member *members;
    size_t count, capacity;
    double bytes; /* The sum of its members' point_bytes(). */
};

/* Whether two groups would store records under the same key. Such groups must run one after the
 * other, and the second then finds its games in the checkpoint. */
bool groups_share_key(const struct group *a, const struct group *b);

/* Runs the group's steps. Returns false without setting `error` if the run is being stopped. */
bool group_work(struct group *group, struct error *error);

void group_free(struct group *group);

#endif
