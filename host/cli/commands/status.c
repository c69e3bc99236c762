/* `chips status`: says how much of a run a result folder holds. */
#include "cli/command.h"

#include "base/grid.h"
#include "base/json.h"
#include "base/memory.h"
#include "base/text.h"
#include "study/results/history.h"
#include "study/run/status.h"
#include "study/store/cache_file.h"
#include "study/store/shard.h"

#include <math.h>
#include <string.h>

enum { MOST_GAPS_SHOWN = 5, MOST_SHARDS_NAMED = 20 };

struct inspection {
    struct invocation *invocation;
    json_t *folders;
    struct disk_cache *disk_cache; /* The disk cache of the folder that is being inspected. */
    json_t *runs; /* By run and number of shards: whether each shard is accounted for. */
    /* The identity of the last finished run's config. Its shards may have been deleted. */
    struct digest_text merged;

    /* Shards of one run share these. */
    char *run;
    struct config *config;
    struct split *split; /* NULL until a folder that stores no slices needs it. */
};

static bool take_up_run(struct inspection *inspection, char *run, json_t *source,
                        const char *folder) {
    bool is_same = inspection->run && strcmp(inspection->run, run) == 0;
    free(inspection->run);
    inspection->run = run;
    if (is_same)
        return true;
    split_destroy(inspection->split);
    inspection->split = NULL;
    config_destroy(inspection->config);
    inspection->config = config_unpack(source, folder, &inspection->invocation->error);
    return inspection->config != NULL;
}

/* A million points of 1e15 games outgrow an integer. */
static json_t *describe_games(double games) {
    return games < 1e18 ? json_integer((json_int_t)games) : json_real(games);
}

static bool add_progress(struct inspection *inspection, json_t *entry,
                         struct checkpoint *checkpoint, struct shard_file *file) {
    struct study study = config_study(inspection->config);
    if (!file->slices.item || !slices_fit(file->slices, &study)) {
        if (!inspection->split)
            inspection->split = split_create(&study, file->shard);
        free(file->slices.item);
        file->slices = split_slices(inspection->split, file->shard.index);
    }

    struct folder_status *status = NEW(struct folder_status);
    json_t *missing = json_array();
    bool is_read =
        status_survey(status, &study, file->slices, checkpoint, &inspection->invocation->error);
    for (const struct gap *gap = status->gaps; gap < status->gaps + status->gap_count; gap++) {
        struct point point;
        config_point(inspection->config, gap->point, &point);
        char *name = lineup_name(&point.lineup, point_seats(&point));
        char *swept = command_swept_text(inspection->config, &point);
        text_append(&name, "%s%s", *swept ? ", " : "", swept);
        free(swept);
        json_array_append_new(missing, json_pack("{sI ss sI sb}", "point", (json_int_t)gap->point,
                                                 "name", name, "games", (json_int_t)gap->games,
                                                 "at_most", gap->is_at_most));
        free(name);
    }

    json_object_update_new(
        entry, json_pack("{sI sI so so so}", "points", (json_int_t)status->points, "points_done",
                         (json_int_t)status->points_done, "games", describe_games(status->games),
                         "games_done", describe_games(status->games_done), "missing", missing));
    if (status->points_done < status->points)
        json_object_set_new(entry, "finished", json_false());
    free(status);
    return is_read;
}

/* Records that a shard of the current run is accounted for. If the run is merged, all are.
 */
static void count_shard(struct inspection *inspection, const struct shard_file *file) {
    if (!json_object_get(inspection->runs, inspection->run)) {
        bool is_merged = strcmp(inspection->merged.text, file->run.text) == 0;
        json_t *seen = json_array();
        for (unsigned i = 0; i < file->shard.count; i++)
            json_array_append_new(seen, json_boolean(is_merged));
        json_object_set_new(inspection->runs, inspection->run, seen);
    }
    json_array_set_new(json_object_get(inspection->runs, inspection->run), file->shard.index,
                       json_true());
}

static bool survey_shard(struct inspection *inspection, const char *folder, json_t *entry,
                         struct checkpoint *checkpoint) {
    struct shard_file file = {0};
    bool is_known =
        shard_file_read(folder, &file, &inspection->invocation->error) &&
        take_up_run(inspection,
                    text_format("%s %u %u", file.run.text, file.shard.count, file.shard.split_by),
                    file.source, folder);
    if (is_known) {
        count_shard(inspection, &file);
        json_object_update_new(entry,
                               json_pack("{so sb}", "shard",
                                         json_sprintf("%u/%u", file.shard.index, file.shard.count),
                                         "finished", file.is_finished));
    }
    is_known = is_known && add_progress(inspection, entry, checkpoint, &file);
    shard_file_free(&file);
    return is_known;
}

/* A folder that release 0.1.0 wrote does not hold its config, so only its last attempt can tell. */
static bool survey_run(struct inspection *inspection, const char *folder, json_t *entry,
                       struct checkpoint *checkpoint) {
    json_object_set_new(
        entry, "finished",
        json_boolean(history_is_complete(folder) && folder_has(folder, "summary.csv")));
    json_t *source = status_stored_config(inspection->disk_cache);
    if (!source)
        return true;

    struct shard_file whole = {.source = source};
    bool is_known = take_up_run(inspection, text_copy(folder), source, folder) &&
                    add_progress(inspection, entry, checkpoint, &whole);
    inspection->merged = is_known && json_is_true(json_object_get(entry, "finished"))
                             ? digest_text(config_identity(inspection->config), 32)
                             : (struct digest_text){""};
    shard_file_free(&whole);
    return is_known;
}

static bool survey_folder(void *context, const char *folder) {
    struct inspection *inspection = context;
    struct checkpoint *checkpoint =
        checkpoint_open_to_read(folder, &(struct observer){0}, &inspection->invocation->error);
    char *shown = text_printable(folder, "");
    json_t *entry = json_pack("{so? sn}", "folder", json_string(shown), "shard");
    json_array_append_new(inspection->folders, entry);

    struct cache_file *cache_file =
        checkpoint ? cache_file_open_to_read(folder, &inspection->invocation->error) : NULL;
    inspection->disk_cache = cache_file ? cache_file_interface(cache_file) : NULL;
    bool surveyed = cache_file && (folder_has(folder, SHARD_NAME) ? survey_shard : survey_run)(
                                      inspection, folder, entry, checkpoint);
    cache_file_close(cache_file);
    checkpoint_close(checkpoint);
    free(shown);
    return surveyed;
}

static bool survey_operand(struct inspection *inspection, const char *folder) {
    size_t before = json_array_size(inspection->folders);
    /* A merge's folder often holds its shards too, and those may have changed since. */
    bool has_own = folder_has(folder, CHECKPOINT_NAME) || folder_has(folder, SHARD_NAME);
    return (!has_own || survey_folder(inspection, folder)) &&
           shard_file_visit(folder, survey_folder, inspection) &&
           (json_array_size(inspection->folders) > before ||
            FAIL(&inspection->invocation->error, STATUS_USAGE,
                 "%s holds no run and no shards; give the folder of a 'chips run'", folder));
}

static json_t *conclude(const struct inspection *inspection) {
    json_t *missing = json_array();
    json_t *seen;
    json_t *entry;
    const char *run;
    size_t i;
    json_object_foreach(inspection->runs, run, seen) {
        json_array_foreach(seen, i, entry) {
            if (json_is_false(entry))
                json_array_append_new(
                    missing, json_sprintf("%u/%u", (unsigned)i, (unsigned)json_array_size(seen)));
        }
    }

    bool is_finished = !json_array_size(missing);
    json_array_foreach(inspection->folders, i, entry) {
        is_finished &= json_is_true(json_object_get(entry, "finished"));
    }
    return json_pack("{ss si sb sO so}", "kind", "chips-status", "format", 1, "finished",
                     is_finished, "folders", inspection->folders, "missing_shards", missing);
}

static void add_part(struct grid *grid, const json_t *entry, const char *done, const char *all) {
    double whole = json_field_number(entry, all);
    grid_take(grid, isnan(whole)
                        ? text_copy("")
                        : text_format("%s of %s", text_grouped(json_field_number(entry, done)).text,
                                      text_grouped(whole).text));
}

static void print_gaps(const json_t *entry) {
    const json_t *missing = json_object_get(entry, "missing");
    for (size_t i = 0; i < json_array_size(missing) && i < MOST_GAPS_SHOWN; i++) {
        const json_t *gap = json_array_get(missing, i);
        char *name = text_printable(json_string_value(json_object_get(gap, "name")), "");
        char *folder = json_text(json_object_get(entry, "folder"));
        printf("%s lacks %s%s games of sweep point %.0f (%s)%s.\n", folder,
               json_is_true(json_object_get(gap, "at_most")) ? "at most " : "",
               text_grouped(json_field_number(gap, "games")).text, json_field_number(gap, "point"),
               name,
               i + 1 == MOST_GAPS_SHOWN && i + 1 < json_array_size(missing)
                   ? ", and of more sweep points"
                   : "");
        free(folder);
        free(name);
    }
}

static void print_status(const json_t *status) {
    const json_t *folders = json_object_get(status, "folders");
    const json_t *missing = json_object_get(status, "missing_shards");
    const json_t *entry;
    struct grid grid = {.left = 3};
    size_t i;
    grid_header(&grid,
                (const char *const[]){"folder", "shard", "state", "sweep points", "games", NULL});
    json_array_foreach(folders, i, entry) {
        const json_t *shard = json_object_get(entry, "shard");
        grid_take(&grid, json_text(json_object_get(entry, "folder")));
        grid_take(&grid, json_text(json_is_null(shard) ? NULL : shard));
        grid_cell(&grid,
                  json_is_true(json_object_get(entry, "finished")) ? "finished" : "unfinished");
        add_part(&grid, entry, "points_done", "points");
        add_part(&grid, entry, "games_done", "games");
    }

    grid_print(&grid, stdout);
    json_array_foreach(folders, i, entry) {
        print_gaps(entry);
    }

    for (i = 0; i < json_array_size(missing) && i < MOST_SHARDS_NAMED; i++)
        printf("%s %s", i ? "," : "Missing shards:", json_string_value(json_array_get(missing, i)));
    if (i)
        puts(i < json_array_size(missing) ? " and more." : ".");
    if (!json_is_true(json_object_get(status, "finished")))
        puts("Unless it is still running, run the same command again to go on.");
}

static bool tell_status(struct invocation *invocation) {
    struct inspection inspection = {invocation, json_array(), .runs = json_object()};
    bool surveyed = true;
    for (size_t i = 0; surveyed && i < invocation->options.operand_count; i++)
        surveyed = survey_operand(&inspection, invocation->options.operands[i]);
    json_t *status = conclude(&inspection);
    if (surveyed && invocation->options.value[OPTION_JSON])
        command_print_json(json_incref(status));
    else if (surveyed)
        print_status(status);

    json_decref(status);
    json_decref(inspection.folders);
    json_decref(inspection.runs);
    split_destroy(inspection.split);
    config_destroy(inspection.config);
    free(inspection.run);
    return surveyed;
}

const struct command STATUS_COMMAND = {
    "status",
    "DIR...",
    1,
    SIZE_MAX,
    TAKES(JSON),
    "say how far a run has come, and what is missing",
    "chips status results/billion",
    tell_status,
};
