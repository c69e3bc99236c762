/* The one policy that `replay`, `explain` and `export` look at. */
#ifndef CHIPS_CLI_SUBJECT_H
#define CHIPS_CLI_SUBJECT_H

#include "cli/command.h"

/* Starts zeroed. */
struct subject {
    struct config *config;
    struct setups setups;
    struct experiment *experiment;
    struct prepared *play;
    unsigned seat; /* Of --strategy. */
};

/* Reads --point, and says which swept values it stands for. */
bool subject_choose_point(struct invocation *invocation, struct config *config,
                          struct point *point);

/* Follows --strategy, --opponent, --seat and --point, and trains a learner. `subject` needs
 * subject_free() even after a failure. */
bool subject_load(struct subject *subject, struct invocation *invocation, unsigned needs);
void subject_free(struct subject *subject);

#endif
