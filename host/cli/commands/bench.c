/* `chips bench`: times the standard workloads on a device, and compares benchmark records. */
#include "cli/command.h"

#include "base/memory.h"
#include "base/process.h"
#include "base/text.h"
#include "cli/bench/bench.h"
#include "cli/bench/bench_file.h"
#include "cli/bench/bench_print.h"
#include "cli/bench/contrast.h"
#include "cli/bench/workload.h"
#include "study/config/value.h"

#include <string.h>

#define TAKES_TO_MEASURE                                                                           \
    (TAKES_A_DEVICE | TAKES(WORKLOAD) | TAKES(DURATION) | TAKES(COMPARE) | TAKES(LABEL) |          \
     TAKES(RECORD))

enum { USUAL_SECONDS = 10, EXTRA_SECONDS = 30, MOST_SECONDS = 30 * 24 * 3600 };

/* After Ctrl-C, a workload's turn of about a second must end before the record can be saved. */
enum { GRACE_SECONDS = 5 };

/* Loads the reference records that ship with the program. They are in one place relative to an
 * installed program, and in another relative to a build folder. */
static bool load_shipped(const char *option, json_t *saved, struct error *error) {
    char *folders[] = {process_own_file("../share/chips/reference"),
                       process_own_file("../results/reference"), text_copy("results/reference")};
    size_t at = 0;
    while (at < LENGTH(folders) && !folder_has(folders[at], "."))
        at++;
    bool loaded = at < LENGTH(folders)
                      ? bench_file_load(folders[at], saved, error)
                      : FAIL(error, STATUS_USAGE,
                             "the shipped records are not beside this program; after %s, "
                             "give files from 'chips bench --out', or a folder of them such as "
                             "the source's results/reference",
                             option);
    for (size_t i = 0; i < LENGTH(folders); i++)
        free(folders[i]);
    return loaded;
}

static bool load_saved(const struct options *options, enum option_id id, json_t *saved,
                       struct error *error) {
    if (!options->value[id])
        return !options->operand_count ||
               FAIL(error, STATUS_USAGE, "to compare with %s, put --compare or --show before it",
                    options->operands[0]);
    bool loaded = options->operand_count || load_shipped(options_name(id), saved, error);
    for (size_t i = 0; loaded && i < options->operand_count; i++)
        loaded = bench_file_load(options->operands[i], saved, error);
    return loaded;
}

static bool show(const struct options *options, struct error *error) {
    for (enum option_id id = 0; id < OPTIONS; id++)
        if (options->value[id] && TAKES_TO_MEASURE >> id & 1)
            return FAIL(error, STATUS_USAGE, "--show measures nothing; leave out %s",
                        options_name(id));

    int is_csv = false;
    if (options->value[OPTION_JSON] && options->value[OPTION_TABLE_FORMAT])
        return FAIL(error, STATUS_USAGE, "--json is a format too; leave out one of the two");
    json_t *saved = json_array();
    bool loaded = options_choice(options, OPTION_TABLE_FORMAT,
                                 (const char *const[]){"table", "csv", NULL}, &is_csv, error) &&
                  load_saved(options, OPTION_SHOW, saved, error);
    contrast_pool(saved);

    json_t *contrast = contrast_entries(saved);
    loaded = loaded && (!options->value[OPTION_CHART] ||
                        contrast_draw(contrast, options->value[OPTION_CHART], error));
    if (loaded && options->value[OPTION_JSON])
        command_print_json(json_incref(contrast));
    else if (loaded && is_csv)
        contrast_write_csv(contrast, stdout);
    else if (loaded)
        bench_print_contrast(contrast);
    json_decref(contrast);
    json_decref(saved);
    return loaded;
}

static bool check_label(const char *label, struct error *error) {
    json_t *text = json_string(label);
    bool valid = !label || text || FAIL(error, STATUS_USAGE, "--label must be text in UTF-8");
    json_decref(text);
    return valid;
}

static bool read_workloads(const char *list, unsigned *workloads, struct error *error) {
    const char *names[WORKLOADS + 1] = {0};
    for (size_t i = 0; i < WORKLOADS; i++)
        names[i] = WORKLOAD_KINDS[i].name;
    *workloads = list ? 0 : (1U << WORKLOADS) - 1;
    for (; list; list = strchr(list, ',') ? strchr(list, ',') + 1 : NULL) {
        list += strspn(list, " ");
        struct node node = {
            {"--workload", 0, 0}, NODE_TEXT, .text = text_prefix(list, strcspn(list, ","))};
        int index;
        bool is_known = value_choice(&node, "workload", names, &index, error);
        free(node.text);
        if (!is_known)
            return false;
        *workloads |= 1U << index;
    }
    return true;
}

static bool measure(struct invocation *invocation, struct bench_request request, json_t *measured,
                    struct error *error) {
    char *label = device_label(&request.device->info);
    observer_tell(&invocation->observer, URGENCY_NOTE, "Measuring %s", label);
    if (invocation->options.value[OPTION_DURATION] && !invocation->console.is_quiet &&
        !invocation->console.logs_json) {
        request.on_round = bench_print_round;
        bench_print_round_header(request.workloads);
    }

    json_t *entry = bench_device(request, error);
    if (entry && !invocation->options.value[OPTION_JSON]) {
        fputs(json_array_size(measured) ? "\n" : "", stdout);
        bench_print_entry(entry, label);
    }
    free(label);
    json_array_append_new(measured, entry);
    return !error->message;
}

/* A device that fails does not keep the others from being measured. `failure` gets the worst. */
static void measure_all(struct invocation *invocation, const struct devices *devices,
                        struct bench_request request, json_t *measured, struct error *failure) {
    for (size_t i = 0; i <= devices->count && !invocation->stop->signal; i++) {
        request.device = i < devices->count ? devices->item[i]
                         : devices->fallback && !json_array_size(measured)
                             ? devices->fallback->device
                             : NULL;
        struct error latest = {0};
        if (!request.device || measure(invocation, request, measured, &latest))
            continue;
        if (devices->count > 1 || devices->fallback)
            observer_tell(&invocation->observer, URGENCY_WARNING, "%s; it gets no score",
                          latest.message);
        if (latest.status > failure->status)
            error_set(failure, latest.status, "%s", latest.message);
        error_clear(&latest);
    }
}

static void compare(const struct options *options, json_t *record, json_t *saved) {
    json_t *entries = json_array();
    bench_file_list_entries(record, "this run", entries);
    contrast_pool(saved);
    json_array_extend(entries, saved);
    json_t *contrast = contrast_entries(entries);
    if (options->value[OPTION_JSON]) {
        json_object_set(record, "compared_with", saved);
        json_object_set(record, "comparison", contrast);
    } else {
        putchar('\n');
        bench_print_contrast(contrast);
    }
    json_decref(contrast);
    json_decref(entries);
}

/* What was measured is printed even if it cannot be saved. */
static bool conclude(struct invocation *invocation, json_t *measured, json_t *machine,
                     json_t *saved) {
    const struct options *options = &invocation->options;
    const char *path = options->value[OPTION_RECORD];
    json_t *record =
        bench_file_create(json_incref(measured), machine, options->value[OPTION_LABEL]);
    bool done = !path || bench_file_save(record, path, &invocation->error);
    if (options->value[OPTION_COMPARE])
        compare(options, record, saved);
    if (options->value[OPTION_JSON])
        command_print_json(json_incref(record));
    fflush(stdout);
    if (done && path)
        observer_tell(&invocation->observer, URGENCY_NOTE, "The record is in %s.", path);
    json_decref(record);
    return done;
}

static bool bench(struct invocation *invocation) {
    const struct options *options = &invocation->options;
    struct error *error = &invocation->error;
    if (options->value[OPTION_SHOW])
        return show(options, error);
    if (options->value[OPTION_TABLE_FORMAT] || options->value[OPTION_CHART])
        return FAIL(
            error, STATUS_USAGE,
            "--format and --chart go with --show; save the record with --out, and then show it");

    const char *path = options->value[OPTION_RECORD];
    struct device_request wanted;
    struct devices devices = {0};
    struct cache *cache = cache_create(USUAL_CACHE_BYTES);
    uint64_t seconds = USUAL_SECONDS;
    struct bench_request request = {.extra_seconds =
                                        options->value[OPTION_DURATION] ? 0 : EXTRA_SECONDS};
    json_t *saved = json_array();
    json_t *measured = json_array();
    json_t *machine = bench_file_machine();
    bool passed = command_devices(invocation, &wanted) &&
                  options_number(options, OPTION_DURATION, 1, MOST_SECONDS, &seconds, error) &&
                  read_workloads(options->value[OPTION_WORKLOAD], &request.workloads, error) &&
                  check_label(options->value[OPTION_LABEL], error) &&
                  load_saved(options, OPTION_COMPARE, saved, error) &&
                  (!path || bench_file_check_path(path, error));
    if (passed)
        devices_prepare(wanted);
    passed = passed && devices_open(&devices, wanted, cache, &invocation->observer, error);

    struct error failure = {0};
    request.seconds = (double)seconds;
    request.stop = invocation->stop;
    invocation->stop->grace_seconds = GRACE_SECONDS;
    if (passed)
        measure_all(invocation, &devices, request, measured, &failure);

    /* What was measured before a failure or a signal is still shown and saved. */
    bool has_rounds = json_array_size(measured) > 0;
    if (passed && has_rounds)
        passed = conclude(invocation, measured, machine, saved);
    if (passed && failure.message)
        passed = FAIL(error, failure.status, "%s", failure.message);
    if (passed && invocation->stop->signal)
        passed =
            FAIL(error, STATUS_SIGNAL + invocation->stop->signal, "the benchmark was stopped%s",
                 has_rounds ? "" : " before it had finished a round");

    error_clear(&failure);
    json_decref(measured);
    json_decref(machine);
    json_decref(saved);
    devices_close(&devices);
    cache_destroy(cache);
    return passed;
}

const struct command BENCH_COMMAND = {
    "bench",
    "[--compare RECORD... | --show RECORD...]",
    0,
    SIZE_MAX,
    TAKES_TO_MEASURE | TAKES(SHOW) | TAKES(TABLE_FORMAT) | TAKES(CHART) | TAKES(JSON),
    "measure the speed of a GPU or CPU, and check its results",
    "chips bench --compare results/reference",
    bench,
};
