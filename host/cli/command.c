#include "cli/command.h"
#include "base/json.h"

#include "base/memory.h"
#include "base/path.h"
#include "base/text.h"
#include "engine/device/devices.h"
#include "report/analysis/summary.h"
#include "study/run/study.h"

#include <string.h>

enum { MOST_WORK_GROUP = 1 << 16 };

struct config *command_config(struct invocation *invocation, unsigned needs, const char *extra) {
    struct options *options = &invocation->options;
    struct config_request request = {options->operand_count ? options->operands[0] : NULL,
                                     options->settings,
                                     options->setting_count,
                                     needs,
                                     &invocation->observer,
                                     options->value[OPTION_EXAMPLE]};
    /* `settings` has a slot for each argument, and the command's name never uses its own. */
    if (extra)
        request.settings[request.setting_count++] = extra;
    return config_load(request, &invocation->error);
}

char *command_swept_text(struct config *config, const struct point *point) {
    struct settings settings = config_study(config).settings_of(config, point);
    char *text = settings_text(&settings);
    settings_free(&settings);
    return text;
}

char *command_folder(const struct invocation *invocation, const struct config *config) {
    const char *out = invocation->options.value[OPTION_OUT];
    char *name = path_safe_name(config->name);
    char *path = out ? text_copy(out) : text_format("results/%s", name);
    free(name);
    return path;
}

bool command_devices(struct invocation *invocation, struct device_request *devices) {
    const struct options *options = &invocation->options;
    const char *kernel_kinds[KERNEL_AUTO + 2] = {0};
    const char *spec = options->value[OPTION_DEVICE];
    int kernel_kind = KERNEL_AUTO;
    uint64_t work_group = 0;
    memcpy(kernel_kinds, KERNEL_NAMES, (KERNEL_AUTO + 1) * sizeof *kernel_kinds);

    bool valid =
        (!spec || devices_check_spec(spec, &invocation->error)) &&
        options_choice(options, OPTION_KERNEL, kernel_kinds, &kernel_kind, &invocation->error) &&
        options_number(options, OPTION_WORK_GROUP, 1, MOST_WORK_GROUP, &work_group,
                       &invocation->error);
    *devices = (struct device_request){
        spec ? spec : "auto", {(enum kernel_kind)kernel_kind, work_group}, -1};
    return valid;
}

static void say_what_next(const struct run *run) {
    char *folder = path_quote(run->folder->path);
    if (run->shard.count)
        observer_tell(run->observer, URGENCY_NOTE,
                      "Shard %u/%u is done, in %s. Once all are, join them with 'chips merge'.",
                      run->shard.index, run->shard.count, run->folder->path);
    else
        observer_tell(run->observer, URGENCY_NOTE,
                      "Results are in %s. For charts: chips report %s%s", run->folder->path,
                      folder[0] == '-' ? "./" : "", folder);
    free(folder);
}

static bool check_policy_files(const struct run *run, size_t index, struct error *error) {
    const struct study *study = &run->study;
    struct point point;
    study->point_at(study->source, index, &point);
    struct settings swept = study->settings_of(study->source, &point);
    bool is_free = true;
    for (unsigned seat = 0; is_free && seat < MAX_SEATS; seat++)
        if (lineup_learners(&point.lineup) >> seat & 1) {
            char *name = point_policy_file(&point, seat, swept.count);
            is_free = folder_check_name(run->folder, name, error);
            free(name);
        }
    settings_free(&swept);
    return is_free;
}

/* Checks that no file that the run will write would replace someone else's. Building every point is
 * slow, so the names of policies are checked only if policies/ holds a file that is not ours. */
static bool check_folder(const struct run *run, struct error *error) {
    unsigned sets = run->aim == AIM_EXACT    ? FILES_RESULTS
                    : run->aim == AIM_COUNTS ? FILES_COUNTS | FILES_SHARD
                                             : FILES_COUNTS | FILES_RESULTS;
    struct error ignored = {0};
    bool may_clash =
        run->aim == AIM_RESULTS && !folder_check(run->folder, FILES_POLICIES, &ignored);
    error_clear(&ignored);
    bool is_free = folder_check(run->folder, sets, error);
    for (size_t i = 0; is_free && may_clash && i < run->study.points; i++)
        is_free = check_policy_files(run, i, error);
    return is_free;
}

static bool print_results(const struct folder *folder, struct error *error) {
    char *path = text_format("%s/results.json", folder->path);
    struct mapping file = fs_map(path);
    bool is_read = file.data || file_fail(error, "read", path);
    if (is_read)
        fwrite(file.data, 1, file.size, stdout);
    fs_unmap(file);
    free(path);
    return is_read;
}

static void add_result(void *analysis, const struct result *result) {
    analysis_add(analysis, result);
}

static bool write_replicates(void *context, struct results *results, struct error *error) {
    const struct analysis *analysis = context;
    FILE *file;
    if (!results_begin_replicates(results, &file, error))
        return false;
    if (file) {
        struct table table = replicates_table(&analysis->pools);
        table_write(&table, TABLE_CSV, file);
        table_free(&table);
    }
    return true;
}

bool command_begin_run(struct invocation *invocation, struct config *config, struct run *run,
                       const char *path) {
    struct error *error = &invocation->error;
    run->study = config_study(config);
    run->described_config = config_describe(config);
    run->packed_config = config_pack(config);
    run->listener = (struct result_listener){&invocation->analysis, add_result, write_replicates};
    run->observer = &invocation->observer;
    run->stop = invocation->stop;
    run->folder = folder_open(path, run->observer, error);
    for (size_t i = 0; run->folder && i < config->policies.paths.count; i++)
        folder_protect(run->folder, config->policies.paths.item[i]);
    for (size_t i = 0; run->folder && i < config->tree.paths.count; i++)
        folder_protect(run->folder, config->tree.paths.item[i]);
    return run->folder && check_folder(run, error) &&
           (!invocation->options.value[OPTION_FRESH] || folder_clear(run->folder, error));
}

bool command_end_run(struct invocation *invocation, struct run *run, bool done) {
    console_clear(&invocation->console);
    if (done && invocation->options.value[OPTION_JSON])
        done = print_results(run->folder, &invocation->error);
    else if (done)
        summary_print(&invocation->analysis, stdout);
    if (done)
        say_what_next(run);
    folder_close(run->folder);
    json_decref(run->described_config);
    free(run->packed_config.data);
    json_decref(run->shard_attempts);
    return done;
}

void command_print_json(json_t *json) {
    json_print(stdout, json);
    putchar('\n');
    json_decref(json);
}
