#include "cli/command.h"
#include "cli/listing.h"

#include "base/path.h"
#include "base/text.h"
#include "results/settings.h"
#include "schedule/serve.h"
#include "store/shard_file.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static bool read_shard(const char *text, struct shard *shard, struct error *error) {
    if (!text)
        return true;
    char *end = (char *)text;
    unsigned long index = isdigit((unsigned char)*text) ? strtoul(text, &end, 10) : 0, count = 0;
    if (end > text && *end == '/' && isdigit((unsigned char)end[1]))
        count = strtoul(end + 1, &end, 10);
    *shard = (struct shard){(unsigned)index, (unsigned)count, SPLIT_BY_COST};
    return (!*end && index < count && count <= MAX_SHARDS) ||
           FAIL(error, STATUS_USAGE,
                "--shard %s: write I/N, with I from 0 to N - 1 and a limit of 1,000,000 for N",
                text);
}

/* A search for a shard that the same run has begun. */
struct begun {
    struct digest_text run;
    struct shard *shard;
    unsigned tries;
};

static bool is_not_begun(void *context, const char *folder) {
    struct begun *begun = context;
    struct error ignored = {0};
    struct shard_file file = {0};
    bool is_ours = shard_file_read(folder, &file, &ignored);
    if (is_ours)
        json_decref(file.source);
    is_ours = is_ours && file.shard.count == begun->shard->count &&
              strcmp(file.run.text, begun->run.text) == 0;
    if (is_ours)
        begun->shard->split_by = file.shard.split_by;
    error_clear(&ignored);
    return !is_ours && --begun->tries;
}

/* Picks how the shards divide the work. Without --split, it follows any shard of the same run that
 * has begun in this folder or in one beside it. */
static bool choose_split(struct invocation *invocation, struct config *config, const char *folder,
                         struct shard *shard) {
    enum { MOST_TRIES = 64 };
    int choice = -1;
    if (!options_choice(&invocation->options, OPTION_SPLIT,
                        (const char *const[]){"games", "cost", NULL}, &choice, &invocation->error))
        return false;
    if (choice >= 0)
        shard->split_by = choice ? SPLIT_BY_COST : SPLIT_BY_GAMES;
    if (choice >= 0 || !shard->count)
        return true;
    struct begun begun = {digest_text(config_identity(config), 32), shard, MOST_TRIES};
    char *copy = path_parent(folder);
    if (is_not_begun(&begun, folder))
        shard_file_visit(copy, is_not_begun, &begun);
    free(copy);
    return true;
}

static bool run_shard(const struct run_request *request, void *config, struct error *error) {
    struct shard_file file = {request->shard, .run = digest_text(config_identity(config), 32),
                              .source = request->packed_config};
    bool done = shard_file_write(request->folder, &file, error) && run_study(request, error);
    file.is_finished = true;
    done = done && shard_file_write(request->folder, &file, error);
    return done;
}

/* A run opens its devices only once it has games to play. By then --fresh would have discarded the
 * stored games, so with that option the devices are checked first. */
static bool check_devices(struct invocation *invocation, const struct run_request *request) {
    struct devices devices = {0};
    bool found =
        !invocation->options.value[OPTION_FRESH] || request->cluster ||
        devices_open(&devices, request->devices, NULL, &(struct observer){0}, &invocation->error);
    devices_close(&devices);
    return found;
}

static bool run_config(struct invocation *invocation, struct run_request request) {
    struct config *config = command_config(invocation, NEEDS_GAMES | NEEDS_STRATEGIES, NULL);
    if (!config)
        return false;
    request.aim = request.shard.count ? AIM_COUNTS : AIM_RESULTS;
    if (!invocation->options.value[OPTION_DRY_RUN])
        devices_prepare(request.devices);
    char *folder = command_folder(invocation, config);
    if (request.shard.count && !invocation->options.value[OPTION_OUT])
        text_append(&folder, "/shard-%u-of-%u", request.shard.index, request.shard.count);
    bool done = choose_split(invocation, config, folder, &request.shard);
    if (done && invocation->options.value[OPTION_DRY_RUN])
        listing_print(config, request.shard, &invocation->observer);
    else
        done = done && check_devices(invocation, &request) &&
               command_produce(invocation, config, request, folder,
                               request.shard.count ? run_shard : NULL, config);
    free(folder);
    config_destroy(config);
    return done;
}

static bool run(struct invocation *invocation) {
    struct run_request request = {0};
    struct cluster cluster;
    if (!command_devices(invocation, &request.devices) ||
        !read_shard(invocation->options.value[OPTION_SHARD], &request.shard, &invocation->error))
        return false;
    if (invocation->options.value[OPTION_JSON] &&
        (request.shard.count || invocation->options.value[OPTION_DRY_RUN]))
        return FAIL(&invocation->error, STATUS_USAGE, "--json prints results.json, and %s",
                    request.shard.count ? "a shard has none; give it to 'chips merge'"
                                        : "a dry run writes none; leave one out");
    /* Shards need no MPI, even where a launcher starts several of them at once. */
    if (request.shard.count || !cluster_launched().may_have_peers)
        return run_config(invocation, request);
    if (!cluster_join(&cluster, &invocation->error))
        return false;
    if (cluster.size > 1) {
        request.cluster = &cluster;
        request.devices.local_rank = cluster.local_rank;
    }
    bool done = true;
    if (cluster.rank == 0) {
        done = run_config(invocation, request);
        serve_dismiss(&cluster);
    } else {
        devices_prepare(request.devices);
        serve(&cluster, request.devices);
    }
    cluster_leave(&cluster);
    return done;
}

const struct command RUN_COMMAND = {
    "run",
    "CONFIG",
    1,
    1,
    TAKES(OUT) | TAKES(SET) | TAKES(DRY_RUN) | TAKES(FRESH) | TAKES(SHARD) | TAKES(SPLIT) |
        TAKES(JSON) | TAKES_A_DEVICE,
    "simulate every point of a config, print a table and write result files",
    "chips run configs/billion.yaml --set games=1e7",
    run,
};
