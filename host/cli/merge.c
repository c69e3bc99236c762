#include "cli/command.h"

#include "study/merge.h"

#include <stdlib.h>

static bool join(const struct run_request *request, void *context, struct error *error) {
    struct merge *merge = context;
    if (!merge_import(merge, &request->study, request->folder, &request->observer, error))
        return false;
    struct run_request with_history = *request;
    with_history.earlier = merge->history;
    return run_study(&with_history, error);
}

static struct digest_text identify(json_t *source) {
    struct error ignored = {0};
    struct config *config = config_unpack(source, "", &ignored);
    struct digest_text identity =
        config ? digest_text(config_identity(config), 32) : (struct digest_text){""};
    config_destroy(config);
    error_clear(&ignored);
    return identity;
}

static bool merge_shards(struct invocation *invocation) {
    const struct options *options = &invocation->options;
    struct merge merge = {.identify = identify};
    struct config *config = NULL;
    bool done =
        merge_survey(&merge, options->operands, options->operand_count, &invocation->error) &&
        (config = config_unpack(merge.source, options->operands[0], &invocation->error));
    struct study study = done ? config_study(config) : (struct study){0};
    done = done && merge_check_games(&merge, &study, &invocation->error);
    if (done) {
        char *folder = command_folder(invocation, config);
        done = command_produce(invocation, config, (struct run_request){.aim = AIM_RESULTS}, folder,
                               join, &merge);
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
    "join the shards of a run",
    "chips merge results/billion/shard-* --out results/billion",
    merge_shards,
};
