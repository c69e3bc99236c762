/* Makes a point's result from its counts and exact values, and saves what it learned. */
#ifndef CHIPS_STUDY_CONCLUDE_H
#define CHIPS_STUDY_CONCLUDE_H

#include "study/member.h"
#include "study/scoring.h"

struct conclusion {
    const struct scorecard *card;
    const struct settings *settings;
    const struct game *game;
    const struct scored_points *scored;
    bool is_played; /* Otherwise there are only exact values. */
    struct cache *cache;
    struct folder *folder;
};

/* Sets the result of one of `members`, which are the scored points. */
bool conclude(const struct conclusion *conclusion, struct member *members, size_t index,
              struct error *error);

#endif
