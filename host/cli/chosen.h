/* The one policy or match that `replay`, `explain` and `export` look at. */
#ifndef CHIPS_CLI_CHOSEN_H
#define CHIPS_CLI_CHOSEN_H

#include "cli/command.h"
#include "match/players.h"
#include "solve/advice.h"

/* Starts zeroed. */
struct chosen {
    struct config *config;
    struct point point;
    unsigned seat; /* Of --strategy. */
    struct device_request devices;

    struct policy *policy;
    const struct match *match; /* In place of a policy. */
    struct cache *cache;
};

/* Reads --point, and says which swept values it stands for. */
bool choose_point(struct invocation *invocation, struct config *config, struct point *point);

/* As --goal spells them, in the order of `enum worth`; the list ends in NULL. */
extern const char *const GOAL_NAMES[];
bool choose_goal(const struct options *options, const struct rules *rules, enum worth *goal,
                 struct error *error);

/* Each follows --strategy, --opponent, --seat and --point. Of a match, the first takes one turn,
 * and the second every seat: without --strategy, as the point has them. `chosen` needs
 * chosen_free() even after a failure. */
bool chosen_read_policy(struct chosen *chosen, struct invocation *invocation);
bool chosen_read_game(struct chosen *chosen, struct invocation *invocation);

/* Makes the policy or the match of a point that has been read, and trains a learner. */
bool chosen_seat_players(struct chosen *chosen, struct invocation *invocation);

void chosen_free(struct chosen *chosen);

#endif
