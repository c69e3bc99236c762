/* `chips merge`: joins the shards of a run into one result folder. */
#include "cli/command.h"

#include "study/run/merge.h"

#include <stdlib.h>
#include <string.h>

static bool merge_shards(struct invocation *invocation) {
    const char *const *folders = invocation->options.operands;
    struct error *error = &invocation->error;
    struct merge merge = {0};
    struct config *config = NULL;
    /* A shard.json of format 1 has no checksum, so its config could be damaged. */
    bool done =
        merge_survey(&merge, folders, invocation->options.operand_count, error) &&
        (config = config_unpack(merge.source, folders[0], error)) &&
        (strcmp(digest_text(config_identity(config), 32).text, merge.run.text) == 0 ||
         FAIL(error, STATUS_FAILURE, "%s/shard.json is damaged; run that shard again", folders[0]));
    struct run run = {.aim = AIM_RESULTS};
    if (done)
        run.study = config_study(config);
    done = done && merge_find_games(&merge, &run.study, error);
    if (done) {
        char *folder = command_folder(invocation, config);
        done = command_begin_run(invocation, config, &run, folder) &&
               merge_import(&merge, &run, error) && run_study(&run, error);
        done = command_end_run(invocation, &run, done);
        free(folder);
    }
    config_destroy(config);
    merge_free(&merge);
    return done;
}

const struct command MERGE_COMMAND = {
    "merge",
    "DIR...",
    1,
    SIZE_MAX,
    TAKES(OUT) | TAKES(JSON),
    "join the parts of a run that was split with --shard",
    "chips merge results/billion/shard-* --out results/billion",
    merge_shards,
};
