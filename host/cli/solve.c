#include "cli/command.h"

#include "base/text.h"
#include "store/store.h"

#include <stdlib.h>

static bool write_exact(const struct run_request *request, void *context, struct error *error) {
    (void)context;
    return run_solve(request, error);
}

static bool solve(struct invocation *invocation) {
    struct run_request request = {
        .config = command_config(invocation, NEEDS_STRATEGIES | NEEDS_EXACT, NULL)};
    if (!request.config)
        return false;
    char *folder = command_folder(invocation, request.config);
    if (folder_has(folder, CHECKPOINT_NAME))
        text_append(&folder, "/exact"); /* Simulated results are not overwritten. */
    bool done = command_produce(invocation, request, folder, write_exact, NULL);
    free(folder);
    config_destroy(request.config);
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
