#include "cli/command.h"

#include "base/text.h"
#include "results/settings.h"
#include "schedule/serve.h"
#include "store/shard_file.h"

#include <ctype.h>
#include <stdlib.h>

static bool read_shard(const char *text, struct shard *shard, struct error *error) {
    if (!text)
        return true;
    char *end = (char *)text;
    unsigned long index = isdigit((unsigned char)*text) ? strtoul(text, &end, 10) : 0, count = 0;
    if (end > text && *end == '/' && isdigit((unsigned char)end[1]))
        count = strtoul(end + 1, &end, 10);
    *shard = (struct shard){(unsigned)index, (unsigned)count};
    return (!*end && index < count && count <= MAX_SHARDS) ||
           FAIL(error, STATUS_USAGE,
                "--shard %s: write I/N, with I from 0 to N - 1 and a limit of 1,000,000 for N",
                text);
}

static void list_point(struct config *config, size_t index) {
    struct point point;
    config_point(config, index, &point);
    json_t *values = sweep_describe_values(&config->sweep, point.combination);
    struct settings settings = settings_from_json(values);
    char *swept = settings_text(&settings);
    settings_free(&settings);
    char *line = text_format("%zu  %s%s%s  %s games%s%s", index, point.lineup.seats[0].name,
                             config->kind->seats > 1 ? " v " : "",
                             config->kind->seats > 1 ? point.lineup.seats[1].name : "",
                             text_grouped((double)point.games).text, *swept ? "  " : "", swept);
    char *shown = text_printable(line, "");
    puts(shown);
    free(shown);
    free(line);
    free(swept);
    json_decref(values);
}

static bool list_points(struct config *config) {
    for (size_t index = 0; index < config->points; index++)
        list_point(config, index);
    printf("%s point%s, %s games in all", text_grouped((double)config->points).text,
           config->points == 1 ? "" : "s", text_grouped((double)config->games).text);
    if (config->training_games)
        printf(", after %s training games", text_grouped((double)config->training_games).text);
    puts(".");
    return true;
}

static bool run_shard(const struct run_request *request, void *config, struct error *error) {
    struct shard_file file = {request->shard.index, request->shard.count, false,
                              digest_text(config_identity(config), 32), config_pack(config)};
    bool done = shard_file_write(request->folder, &file, error) && run_study(request, error);
    file.is_finished = true;
    done = done && shard_file_write(request->folder, &file, error);
    json_decref(file.source);
    return done;
}

/* A run looks for devices only once it has games to play. By then --fresh has discarded the stored
 * ones, so with that option they are looked for first. */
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
    bool done = invocation->options.value[OPTION_DRY_RUN]
                    ? list_points(config)
                    : check_devices(invocation, &request) &&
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
    /* Shards need no MPI, even where a launcher starts several of them at once. */
    if (request.shard.count || cluster_launched_size() <= 1)
        return run_config(invocation, request);
    if (!cluster_join(&cluster, &invocation->error))
        return false;
    request.cluster = &cluster;
    request.devices.local_rank = cluster.local_rank;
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
    TAKES(OUT) | TAKES(SET) | TAKES(DRY_RUN) | TAKES(FRESH) | TAKES(SHARD) | TAKES_A_DEVICE,
    "simulate every point of a config, print a table and write result files",
    "chips run configs/billion.yaml --set games=1e7",
    run,
};
