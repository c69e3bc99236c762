/* Works out from the options which single policy or match the commands `replay`, `explain` and
 * `export` are to look at, and builds it. */
#ifndef CHIPS_CLI_CHOSEN_H
#define CHIPS_CLI_CHOSEN_H

#include "cli/command.h"
#include "model/match/players.h"
#include "model/solve/advice.h"

/* Starts zeroed. */
struct chosen {
    struct config *config;
    struct point point;
    unsigned seat; /* The seat that --strategy plays in, from 0. */
    struct device_request devices;

    struct policy *policy;
    const struct match *match; /* Set in place of `policy` for a match. */
    struct cache *cache;
};

/* Builds the point that --point selects, by default the first. It tells the user that point's rules
 * and, in a sweep, its swept values. */
bool choose_point(struct invocation *invocation, struct config *config, struct point *point);

/* The values of --goal, in the order of `enum worth`. The list ends in NULL. */
extern const char *const GOAL_NAMES[];

/* The goal that the point's `rank_by` names. */
enum worth point_goal(const struct point *point);

/* Reads --goal. The default follows the point's `rank_by`. */
bool choose_goal(struct invocation *invocation, const struct point *point, enum worth *goal);

/* Both load the config and apply --point, --strategy, --opponent and --seat. For a match, the first
 * keeps only one seat's turn. The second keeps every seat, and uses the point's own line-up if no
 * option names another. `chosen` needs chosen_free() even after a failure. */
bool chosen_read_policy(struct chosen *chosen, struct invocation *invocation);
bool chosen_read_game(struct chosen *chosen, struct invocation *invocation);

/* Builds `policy` or `match` for the point that was read, and first trains any learner. */
bool chosen_seat_players(struct chosen *chosen, struct invocation *invocation);

void chosen_free(struct chosen *chosen);

#endif
