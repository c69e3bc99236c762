/* The one policy that `replay`, `explain` and `export` look at. */
#ifndef CHIPS_CLI_CHOSEN_H
#define CHIPS_CLI_CHOSEN_H

#include "cli/command.h"

/* Starts zeroed. */
struct chosen {
    struct config *config;
    struct point point;
    struct policy *policy;
    unsigned seat; /* Of --strategy. */
};

/* Reads --point, and says which swept values it stands for. */
bool choose_point(struct invocation *invocation, struct config *config, struct point *point);

/* Follows --strategy, --opponent, --seat and --point, and trains a learner. `chosen` needs
 * chosen_free() even after a failure. */
bool chosen_load(struct chosen *chosen, struct invocation *invocation, unsigned needs);
void chosen_free(struct chosen *chosen);

#endif
