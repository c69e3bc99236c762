/* The last step for a point: makes its result from its counts and exact values, and writes any
 * policy that it learned to a file. */
#ifndef CHIPS_STUDY_CONCLUDE_H
#define CHIPS_STUDY_CONCLUDE_H

#include "study/member.h"
#include "study/scoring.h"

/* What all the points of a group share in this step. */
struct conclusion {
    const struct scorecard *card;
    const struct settings *settings;
    const struct game *game;
    const struct scored_points *scored;
    bool is_played; /* False if there are only exact values. */
    struct cache *cache;
    struct folder *folder;
};

/* Sets `members[index].result`. `members` must be the points of `conclusion->scored`, in the same
 * order. */
bool conclude(const struct conclusion *conclusion, struct member *members, size_t index,
              struct error *error);

#endif
