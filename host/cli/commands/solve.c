/* `chips solve`: writes the exact results of a config, without playing any games. */
#include "cli/command.h"

#include "base/text.h"
#include "study/store/checkpoint.h"

#include <stdlib.h>

static bool tell_of_learners(struct invocation *invocation, struct config *config) {
    json_t *learners = json_object();
    json_t *entry;
    const char *name;
    bool has_others = false;
    for (size_t index = 0; index < config->points; index++) {
        struct point point;
        config_point(config, index, &point);
        unsigned seats = lineup_learners(&point.lineup);
        has_others |= !seats;
        if (seats)
            json_object_set_new(learners, point.lineup.seats[__builtin_ctz(seats)].name,
                                json_true());
    }

    json_object_foreach(learners, name, entry) {
        if (has_others)
            observer_tell(
                &invocation->observer, URGENCY_WARNING,
                "'%s' is left out: a learned strategy needs training games, so use 'chips run'",
                name);
    }

    json_decref(learners);
    return has_others || FAIL(&invocation->error, STATUS_USAGE,
                              "there is nothing to solve: a learned strategy needs training games, "
                              "so use 'chips run'");
}

static bool solve(struct invocation *invocation) {
    struct config *config = command_config(invocation, NEEDS_STRATEGIES | NEEDS_EXACT, NULL);
    if (!config)
        return false;
    char *folder = command_folder(invocation, config);
    char *run_folder = folder_has(folder, CHECKPOINT_NAME) ? text_copy(folder) : NULL;
    if (run_folder)
        text_append(&folder, "/exact"); /* Simulated results are not overwritten. */

    struct run run = {.aim = AIM_EXACT};
    bool done = tell_of_learners(invocation, config) &&
                command_begin_run(invocation, config, &run, folder) &&
                run_study(&run, &invocation->error);
    done = command_end_run(invocation, &run, done);
    if (done && run_folder)
        observer_tell(
            &invocation->observer, URGENCY_NOTE,
            "The new figures are in %s/summary.csv. The other files of %s are an earlier run's.",
            folder, run_folder);

    free(run_folder);
    free(folder);
    config_destroy(config);
    return done;
}

const struct command SOLVE_COMMAND = {
    "solve",
    "CONFIG",
    1,
    1,
    TAKES(OUT) | TAKES(SET) | TAKES(FRESH) | TAKES(JSON),
    "work out a config's results exactly, without playing any games",
    "chips solve --example pub",
    solve,
};
