#include "cli/command.h"

#include "base/text.h"
#include "store/checkpoint.h"

#include <stdlib.h>

static void tell_of_learners(struct invocation *invocation, struct config *config) {
    for (size_t index = 0; index < config->strategies; index++) {
        struct point point;
        config_point(config, index, &point);
        const struct strategy *last = &point.lineup.seats[config->kind->seats - 1];
        if (last->method == METHOD_LEARNED)
            observer_tell(
                &invocation->observer, URGENCY_WARNING,
                "'%s' is left out: a learned strategy needs training games, so use 'chips run'",
                last->name);
    }
}

static bool solve(struct invocation *invocation) {
    struct config *config = command_config(invocation, NEEDS_STRATEGIES | NEEDS_EXACT, NULL);
    if (!config)
        return false;
    tell_of_learners(invocation, config);
    char *folder = command_folder(invocation, config);
    if (folder_has(folder, CHECKPOINT_NAME))
        text_append(&folder, "/exact"); /* Simulated results are not overwritten. */
    bool done = command_produce(invocation, config, (struct run_request){.aim = AIM_EXACT}, folder,
                                NULL, NULL);
    free(folder);
    config_destroy(config);
    return done;
}

const struct command SOLVE_COMMAND = {
    "solve",
    "CONFIG",
    1,
    1,
    TAKES(OUT) | TAKES(SET) | TAKES(FRESH),
    "do the same with exact values only, and no device",
    "chips solve configs/pub.yaml",
    solve,
};
