/* `chips run`: loads a config, and hands its study to run_study() in study/run/run.c. The ordinary
 * path is run_command(), run_config() and play_config(). The rest is for shards, MPI and --dry-run.
 */
#include "cli/command.h"

#include "base/memory.h"
#include "base/text.h"
#include "engine/schedule/serve.h"
#include "study/run/split.h"
#include "study/store/shard.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static bool read_shard(const char *text, struct shard *shard, struct error *error) {
    if (!text)
        return true;
    char *end = (char *)text;
    unsigned long index = isdigit((unsigned char)*text) ? strtoul(text, &end, 10) : 0;
    unsigned long count = 0;
    if (end > text && *end == '/' && isdigit((unsigned char)end[1]))
        count = strtoul(end + 1, &end, 10);
    *shard = (struct shard){(unsigned)index, (unsigned)count, SPLIT_BY_COST};
    return (!*end && index < count && count <= MAX_SHARDS) ||
           FAIL(error, STATUS_USAGE,
                "--shard %s: write I/N, with I from 0 to N - 1 and a limit of 1,000,000 for N",
                text);
}

/* A `shard` with no count gets every game. */
static struct slices split_afresh(struct config *config, struct shard shard,
                                  const struct observer *observer) {
    struct study study = config_study(config);
    config->observer = observer;
    struct split *split = split_create(&study, shard);
    observer_task(observer, "checking", 1);
    config->observer = NULL;
    struct slices slices = split_slices(split, shard.index);
    split_destroy(split);
    return slices;
}

/* Settles which games the shard plays. One that has begun in this folder keeps its own, unless
 * --split or --fresh says otherwise. */
static bool choose_slices(struct invocation *invocation, struct config *config, const char *folder,
                          struct shard_file *file) {
    struct study study = config_study(config);
    struct shard_file begun = {0};
    struct error ignored = {0};
    file->run = digest_text(config_identity(config), 32);
    bool has_begun = shard_file_read(folder, &begun, &ignored) &&
                     begun.shard.count == file->shard.count &&
                     strcmp(begun.run.text, file->run.text) == 0;
    error_clear(&ignored);

    int by_cost = !has_begun || begun.shard.split_by == SPLIT_BY_COST;
    bool valid = options_choice(&invocation->options, OPTION_SPLIT, SPLIT_NAMES, &by_cost,
                                &invocation->error);
    file->shard.split_by = by_cost ? SPLIT_BY_COST : SPLIT_BY_GAMES;

    bool is_same_shard = has_begun && begun.shard.index == file->shard.index &&
                         begun.shard.split_by == file->shard.split_by;
    bool has_slices = is_same_shard && begun.slices.item && slices_fit(begun.slices, &study);
    if (has_slices && !invocation->options.value[OPTION_FRESH]) {
        file->slices = begun.slices;
        begun.slices.item = NULL;
    } else if (valid) {
        file->slices = split_afresh(config, file->shard, &invocation->observer);
    }
    shard_file_free(&begun);
    return valid;
}

static void print_slice(struct config *config, const struct point *point, struct range games) {
    char *swept = command_swept_text(config, point);
    char *name = lineup_name(&point->lineup, point_seats(point));
    char *line = text_format("%zu  %s  %s%s games", point->index, name,
                             point->precision > 0 ? "at most " : "",
                             text_grouped((double)range_games(games)).text);
    if (range_games(games) < point->games)
        text_append(&line, " of %s", text_grouped((double)point->games).text);
    text_append(&line, "%s%s", *swept ? "  " : "", swept);

    char *shown = text_printable(line, "");
    puts(shown);
    free(shown);
    free(line);
    free(name);
    free(swept);
}

/* The output of --dry-run: the points of a config or of one shard, and their games. */
static void print_points(struct config *config, struct shard shard, struct slices slices) {
    size_t count = slices.count;
    bool is_capped = false;
    wide_t games = 0;
    wide_t training = 0;
    wide_t repeated = 0;
    for (const struct slice *slice = slices.item; slice < slices.item + count; slice++) {
        struct point point;
        config_point(config, slice->point, &point);
        print_slice(config, &point, slice->games);
        is_capped |= point.precision > 0;
        games += range_games(slice->games);
        training += point_training_games(&point);
        repeated += range_games(slice->games) < point.games ? point_training_games(&point) : 0;
    }

    if (shard.count)
        printf("Shard %u/%u: ", shard.index, shard.count);
    printf("%s sweep point%s, %s%s games in all", text_grouped((double)count).text,
           count == 1 ? "" : "s", is_capped ? "at most " : "", text_grouped((double)games).text);
    if (training)
        printf(", after %s training games", text_grouped((double)training).text);
    if (repeated)
        printf(", of which another shard repeats %s", text_grouped((double)repeated).text);
    puts(".");
}

static bool run_shard(struct run *run, struct shard_file *file, struct error *error) {
    file->source = allocated(
        json_loadb((const char *)run->packed_config.data, run->packed_config.size, 0, NULL));
    bool done =
        shard_file_write(run->folder, file, run->described_config, error) && run_study(run, error);
    file->is_finished = true;
    return done && shard_file_write(run->folder, file, run->described_config, error);
}

/* A run opens its devices only once it has games to play. By then --fresh would have discarded the
 * stored games, so with that option the devices are checked first. */
static bool check_devices(struct invocation *invocation, const struct run *run) {
    struct devices devices = {0};
    bool found =
        !invocation->options.value[OPTION_FRESH] || run->cluster ||
        devices_open(&devices, run->devices, NULL, &(struct observer){0}, &invocation->error);
    devices_close(&devices);
    return found;
}

static void print_dry_run(struct invocation *invocation, struct config *config,
                          struct shard_file *file) {
    if (!file->shard.count)
        file->slices = split_afresh(config, file->shard, &invocation->observer);
    print_points(config, file->shard, file->slices);
}

/* Opens the result folder, runs the study (study/run/run.c), and prints the summary. */
static bool play_config(struct invocation *invocation, struct config *config, struct run *run,
                        const char *folder, struct shard_file *file) {
    struct error *error = &invocation->error;
    run->aim = file->shard.count ? AIM_COUNTS : AIM_RESULTS;
    run->shard = file->shard;
    run->slices = file->slices;

    bool done =
        check_devices(invocation, run) && command_begin_run(invocation, config, run, folder);
    if (done)
        done = file->shard.count ? run_shard(run, file, error) : run_study(run, error);
    return command_end_run(invocation, run, done);
}

static bool run_config(struct invocation *invocation, struct run *run) {
    const struct options *options = &invocation->options;
    bool is_dry_run = options->value[OPTION_DRY_RUN];
    bool is_shard = run->shard.count > 0;

    struct config *config = command_config(invocation, NEEDS_GAMES | NEEDS_STRATEGIES, NULL);
    if (!config)
        return false;
    if (!is_dry_run)
        devices_prepare(run->devices);

    char *folder = command_folder(invocation, config);
    if (is_shard && !options->value[OPTION_OUT])
        text_append(&folder, "/shard-%u-of-%u", run->shard.index, run->shard.count);

    /* Only a shard uses --split, but a wrong value is refused in any case. */
    struct shard_file file = {.shard = run->shard};
    bool done = is_shard ? choose_slices(invocation, config, folder, &file)
                         : options_choice(options, OPTION_SPLIT, SPLIT_NAMES, &(int){0},
                                          &invocation->error);
    if (done && is_dry_run)
        print_dry_run(invocation, config, &file);
    else if (done)
        done = play_config(invocation, config, run, folder, &file);

    shard_file_free(&file);
    free(folder);
    config_destroy(config);
    return done;
}

static bool run_command(struct invocation *invocation) {
    struct run run = {0};
    struct cluster cluster;
    if (!command_devices(invocation, &run.devices) ||
        !read_shard(invocation->options.value[OPTION_SHARD], &run.shard, &invocation->error))
        return false;
    if (invocation->options.value[OPTION_JSON] &&
        (run.shard.count || invocation->options.value[OPTION_DRY_RUN]))
        return FAIL(&invocation->error, STATUS_USAGE, "--json prints results.json, and %s",
                    run.shard.count ? "a shard has none; give it to 'chips merge'"
                                    : "a dry run writes none; leave one out");

    /* Shards need no MPI, even where a launcher starts several of them at once. */
    if (run.shard.count || !cluster_launched().may_have_peers)
        return run_config(invocation, &run);
    if (!cluster_join(&cluster, &invocation->error))
        return false;
    if (cluster.size > 1) {
        run.cluster = &cluster;
        run.devices.local_rank = cluster.local_rank;
    }

    bool done = true;
    if (cluster.rank == 0) {
        done = run_config(invocation, &run);
        serve_dismiss(&cluster);
    } else {
        devices_prepare(run.devices);
        serve(&cluster, run.devices);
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
    "play a config's games, print a table and write result files",
    "chips run --example billion --set games=1e7",
    run_command,
};
