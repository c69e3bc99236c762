#include "cli/command.h"

#include "base/json.h"
#include "base/memory.h"
#include "base/process.h"
#include "base/text.h"
#include "bench/bench.h"
#include "bench/workload.h"
#include "results/grid.h"

#include <dirent.h>
#include <fnmatch.h>
#include <string.h>
#include <sys/stat.h>

enum { USUAL_SECONDS = 10, MOST_SECONDS = 30 * 24 * 3600 };

static bool load_record(const char *path, json_t *saved, struct error *error) {
    json_t *record = file_read_json(path, STATUS_USAGE, error), *entry;
    bool valid =
        record && file_check_format(record, "chips-bench", BENCH_FORMAT, error) &&
        (json_field_number(record, "workloads_version") == BENCH_WORKLOADS_VERSION ||
         FAIL(error, STATUS_USAGE, "it measured other workloads; measure that device again"));
    if (record && !valid)
        error_prefix(error, "%s", path);
    size_t i;
    json_array_foreach(json_object_get(record, "devices"), i, entry) {
        json_object_set_new(entry, "from",
                            json_string(strrchr(path, '/') ? strrchr(path, '/') + 1 : path));
        json_array_append(saved, entry);
    }
    json_decref(record);
    return valid;
}

static bool load_records(const char *path, json_t *saved, struct error *error) {
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISDIR(status.st_mode))
        return load_record(path, saved, error);
    struct dirent **names;
    int count = scandir(path, &names, NULL, alphasort);
    bool loaded = count >= 0 || file_fail(error, "read", path);
    for (int i = 0; i < count; i++) {
        char *file = text_format("%s/%s", path, names[i]->d_name);
        if (fnmatch("bench*.json", names[i]->d_name, 0) == 0)
            loaded = loaded && load_record(file, saved, error);
        free(file);
        free(names[i]);
    }
    if (count >= 0)
        free(names);
    return loaded;
}

/* They lie in one place beside an installed program, and in another beside a build folder. */
static bool load_shipped(json_t *saved, struct error *error) {
    char *places[] = {process_own_file("../share/chips/reference"),
                      process_own_file("../results/reference"), text_copy("results/reference")};
    size_t at = 0;
    while (at < LENGTH(places) && !folder_has(places[at], "."))
        at++;
    bool loaded = at < LENGTH(places)
                      ? load_records(places[at], saved, error)
                      : FAIL(error, STATUS_USAGE,
                             "the shipped records are not beside this program; after --compare, "
                             "give files from 'chips bench --json', or a folder of them such as "
                             "the source's results/reference");
    for (size_t i = 0; i < LENGTH(places); i++)
        free(places[i]);
    return loaded;
}

static bool load_saved(const struct options *options, json_t *saved, struct error *error) {
    if (!options->value[OPTION_COMPARE])
        return !options->operand_count ||
               FAIL(error, STATUS_USAGE, "to compare with %s, put --compare before it",
                    options->operands[0]);
    bool loaded = options->operand_count || load_shipped(saved, error);
    for (size_t i = 0; loaded && i < options->operand_count; i++)
        loaded = load_records(options->operands[i], saved, error);
    return loaded;
}

/* Rows go out as they come, so the columns have fixed widths. */
static void print_round(void *context, json_t *round) {
    FILE *file = context;
    fprintf(file, "%7.1f", json_field_number(round, "seconds"));
    for (const struct workload_kind *kind = WORKLOAD_KINDS; kind < WORKLOAD_KINDS + WORKLOADS;
         kind++)
        if (kind->way <= WAY_TRAINING)
            fprintf(file, " %9.1f", json_field_number(round, kind->name) / 1e6);
    fputc('\n', file);
    fflush(file);
}

static void print_round_header(FILE *file) {
    fputs("Million games a second:\nseconds", file);
    for (const struct workload_kind *kind = WORKLOAD_KINDS; kind < WORKLOAD_KINDS + WORKLOADS;
         kind++)
        if (kind->way <= WAY_TRAINING)
            fprintf(file, " %9s", kind->name);
    fputc('\n', file);
}

static void print_entry(const json_t *entry) {
    struct grid grid = {.left = 3};
    const char *name;
    json_t *workload;
    grid_header(&grid, (const char *const[]){"workload", "", "kernel", "M games/s", "spread",
                                             "of ceiling", "x baseline", NULL});
    json_object_foreach(json_object_get(entry, "workloads"), name, workload) {
        grid_cell(&grid, "%s", name);
        grid_take(&grid, json_text(json_object_get(workload, "what")));
        grid_take(&grid, json_text(json_object_get(workload, "kernel")));
        grid_number(&grid, 1, json_field_number(workload, "games_per_second") / 1e6, "");
        grid_number(&grid, 0, 100 * json_field_number(workload, "spread"), "%");
        grid_number(&grid, 1, 100 * json_field_number(workload, "share_of_ceiling"), "%");
        grid_number(&grid, 2, json_field_number(workload, "times_baseline"), "");
    }
    grid_print(&grid, stdout);
    printf("Building and testing the kernels took %.2f s. Every timed launch passed its check.\n"
           "Score: %.1f (the geometric mean of fewest, random and training)\n",
           json_field_number(entry, "compile_seconds"), json_field_number(entry, "score"));
}

static void print_comparison(const json_t *measured, const json_t *saved) {
    struct grid grid = {.left = 3};
    json_t *entries = json_copy((json_t *)measured), *entry;
    double score = json_field_number(json_array_get(measured, 0), "score");
    size_t i;
    json_array_extend(entries, (json_t *)saved);
    grid_header(&grid,
                (const char *const[]){"record", "device", "driver", "score", "x this run", NULL});
    for (const struct workload_kind *kind = WORKLOAD_KINDS; kind < WORKLOAD_KINDS + WORKLOADS;
         kind++)
        if (kind->is_scored)
            grid_cell(&grid, "%s", kind->name);
    grid.columns = grid.count;
    json_array_foreach(entries, i, entry) {
        grid_take(&grid, i < json_array_size(measured) ? text_copy("this run")
                                                       : json_text(json_object_get(entry, "from")));
        grid_take(&grid, json_text(json_object_get(json_object_get(entry, "device"), "name")));
        grid_take(&grid, json_text(json_object_get(json_object_get(entry, "device"), "driver")));
        grid_number(&grid, 1, json_field_number(entry, "score"), "");
        grid_number(&grid, 2, json_field_number(entry, "score") / score, "");
        for (const struct workload_kind *kind = WORKLOAD_KINDS; kind < WORKLOAD_KINDS + WORKLOADS;
             kind++)
            if (kind->is_scored)
                grid_number(&grid, 1,
                            json_field_number(
                                json_object_get(json_object_get(entry, "workloads"), kind->name),
                                "games_per_second") /
                                1e6,
                            "");
    }
    putchar('\n');
    grid_print(&grid, stdout);
    json_decref(entries);
}

static bool measure(struct invocation *invocation, struct bench_request request, json_t *measured) {
    bool is_json = invocation->options.value[OPTION_JSON];
    char *label = device_label(&request.device->info);
    if (is_json)
        observer_tell(&invocation->observer, URGENCY_NOTE, "Measuring %s", label);
    else
        printf("%sMeasuring %s\n", json_array_size(measured) ? "\n" : "", label);
    fflush(stdout);
    free(label);
    if (invocation->options.value[OPTION_DURATION] && !(is_json && invocation->console.is_quiet)) {
        request.on_round = print_round;
        request.context = is_json ? stderr : stdout;
        print_round_header(request.context);
    }
    json_t *entry = bench_device(request, &invocation->error);
    if (entry && !is_json)
        print_entry(entry);
    return json_array_append_new(measured, entry) == 0;
}

static bool bench(struct invocation *invocation) {
    const struct options *options = &invocation->options;
    struct error *error = &invocation->error;
    struct device_request wanted;
    struct devices devices = {0};
    struct cache *cache = cache_create(USUAL_CACHE_BYTES);
    uint64_t seconds = USUAL_SECONDS;
    json_t *saved = json_array(), *measured = json_array();
    bool passed = command_devices(invocation, &wanted) &&
                  options_number(options, OPTION_DURATION, 1, MOST_SECONDS, &seconds, error) &&
                  load_saved(options, saved, error);
    if (passed)
        devices_prepare(wanted);
    passed = passed && devices_open(&devices, wanted, cache, &invocation->observer, error);
    for (size_t i = 0; passed && i < devices.count; i++)
        passed =
            measure(invocation,
                    (struct bench_request){devices.item[i], (double)seconds, NULL, NULL}, measured);
    if (passed && options->value[OPTION_JSON]) {
        json_t *record = bench_record(json_incref(measured));
        if (options->value[OPTION_COMPARE])
            json_object_set(record, "compared_with", saved);
        command_print_json(record);
    } else if (passed && options->value[OPTION_COMPARE]) {
        print_comparison(measured, saved);
    }
    json_decref(measured);
    json_decref(saved);
    devices_close(&devices);
    cache_destroy(cache);
    return passed;
}

const struct command BENCH_COMMAND = {
    "bench",
    "[--compare RECORD...]",
    0,
    SIZE_MAX,
    TAKES_A_DEVICE | TAKES(DURATION) | TAKES(COMPARE) | TAKES(JSON),
    "measure and verify a device",
    "chips bench --compare results/reference",
    bench,
};
