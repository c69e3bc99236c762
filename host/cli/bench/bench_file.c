#include "cli/bench/bench_file.h"

#include "base/file.h"
#include "base/json.h"
#include "base/memory.h"
#include "base/path.h"
#include "base/system.h"
#include "base/text.h"
#include "base/version.h"
#include "cli/bench/workload.h"
#include "engine/opencl/backend.h"

#include <math.h>
#include <string.h>
#include <strings.h>

static int rising(const void *a, const void *b) {
    double left = *(const double *)a;
    double right = *(const double *)b;
    return (left > right) - (left < right);
}

/* The interval is the sign test's, which assumes no distribution: the number of rounds below the
 * true median is binomial. With under nine rounds, it is their whole range. */
struct rates rates_of(const json_t *rounds, const char *workload) {
    double *rates = NEW_ARRAY(double, json_array_size(rounds));
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(rounds); i++)
        count += (rates[count] = json_field_number(json_array_get(rounds, i), workload)) > 0;
    qsort(rates, count, sizeof *rates, rising);
    size_t left_out = (size_t)fmax(((double)count - 1 - 1.96 * sqrt((double)count)) / 2, 0);
    struct rates summary = {NAN, NAN, NAN, NAN, NAN};
    if (count)
        summary = (struct rates){(rates[(count - 1) / 2] + rates[count / 2]) / 2, rates[0],
                                 rates[count - 1], rates[left_out], rates[count - 1 - left_out]};
    free(rates);
    return summary;
}

struct rates rates_of_score(const json_t *rounds) {
    struct rates score = {1, 1, 1, 1, 1};
    for (size_t i = 0; i < WORKLOADS; i++) {
        if (!WORKLOAD_KINDS[i].is_scored)
            continue;
        struct rates own = rates_of(rounds, WORKLOAD_KINDS[i].name);
        score = (struct rates){score.median * cbrt(own.median), score.lowest * cbrt(own.lowest),
                               score.highest * cbrt(own.highest), score.low * cbrt(own.low),
                               score.high * cbrt(own.high)};
    }
    return score;
}

json_t *rates_describe(struct rates rates) {
    return json_pack("{sf sf sf sf sf sf}", "games_per_second", round(rates.median), "lowest",
                     round(rates.lowest), "highest", round(rates.highest), "low", round(rates.low),
                     "high", round(rates.high), "spread",
                     (rates.highest - rates.lowest) / rates.median);
}

static const char KIND[] = "chips-bench";

/* A virtual machine may give only a brand as the name, so the model's numbers follow it. The last
 * two are those of Arm. */
static char *describe_processor(void) {
    static const char *const NUMBERS[] = {"cpu family",      "model",    "stepping",
                                          "CPU implementer", "CPU part", NULL};
    char *text = system_processor();
    for (const char *const *key = NUMBERS; *key; key++) {
        char *value = system_file_value("/proc/cpuinfo", *key);
        if (*value)
            text_append(&text, ", %s %s", *key + (strncasecmp(*key, "cpu ", 4) == 0 ? 4 : 0),
                        value);
        free(value);
    }
    return text;
}

json_t *bench_file_machine(void) {
    char *processor = describe_processor();
    char *os = system_name();
    json_t *json = json_pack("{ss si ss so?}", "processor", processor, "cores", (int)system_cores(),
                             "os", os, "load", json_real(round(system_load() * 100) / 100));
    free(processor);
    free(os);
    return json;
}

json_t *bench_file_create(json_t *devices, json_t *machine, const char *label) {
    return json_pack("{ss si ss* si ss ss ss si ss sO so}", "kind", KIND, "format", BENCH_FORMAT,
                     "label", label, "workloads_version", BENCH_WORKLOADS_VERSION, "version",
                     CHIPS_VERSION, "commit", CHIPS_COMMIT, "kernels",
                     digest_text(opencl_source_digest(), 16).text, "stream", STREAM_VERSION, "date",
                     clock_date().text, "machine", machine, "devices", devices);
}

/* A file's name need not be UTF-8, and a JSON string must. */
static json_t *describe_path(const char *path) {
    char *printable = text_printable(path, "");
    json_t *json = json_string(printable);
    free(printable);
    return json;
}

void bench_file_list_entries(const json_t *record, const char *from, json_t *entries) {
    static const char *const INHERITED[] = {"label", "version", "commit",
                                            "date",  "kernels", "machine"};
    const json_t *devices = json_object_get(record, "devices");
    for (size_t i = 0; i < json_array_size(devices); i++) {
        json_t *entry = json_copy(json_array_get(devices, i));
        json_object_set_new(entry, "from", describe_path(from));
        for (size_t key = 0; key < LENGTH(INHERITED); key++)
            json_object_set(entry, INHERITED[key], json_object_get(record, INHERITED[key]));
        json_array_append_new(entries, entry);
    }
}

static bool check_entry(const json_t *entry, struct error *error) {
    json_t *workloads = json_object_get(entry, "workloads");
    json_t *workload;
    const char *name;
    json_object_foreach(workloads, name, workload) {
        if (isnan(rates_of(json_object_get(entry, "rounds"), name).median))
            return FAIL(error, STATUS_USAGE, "damaged: the workload '%s' is in no round", name);
    }
    return json_object_size(workloads) || FAIL(error, STATUS_USAGE, "damaged: it has no workloads");
}

static bool check_record(const json_t *record, struct error *error) {
    const json_t *devices = json_object_get(record, "devices");
    bool valid =
        file_check_format(record, KIND, BENCH_FORMAT, error) &&
        (json_field_number(record, "workloads_version") == (double)BENCH_WORKLOADS_VERSION ||
         FAIL(error, STATUS_USAGE, "it measured other workloads; measure that device again")) &&
        (json_array_size(devices) || FAIL(error, STATUS_USAGE, "damaged: it lists no devices"));
    for (size_t i = 0; valid && i < json_array_size(devices); i++)
        valid = check_entry(json_array_get(devices, i), error);
    return valid;
}

static bool load_file(const char *path, json_t *entries, struct error *error) {
    json_t *record = file_read_json(path, STATUS_USAGE, error);
    if (!record)
        return false;
    size_t first = json_array_size(entries);
    bool valid = check_record(record, error);
    if (valid)
        bench_file_list_entries(record, path_name(path), entries);
    else
        error_prefix(error, "%s", path);

    for (size_t i = first; i < json_array_size(entries); i++)
        json_object_set_new(json_array_get(entries, i), "path", describe_path(path));
    json_decref(record);
    return valid;
}

bool bench_file_load(const char *path, json_t *entries, struct error *error) {
    if (fs_type(path) != FS_FOLDER)
        return load_file(path, entries, error);
    struct names names = {0};
    size_t before = json_array_size(entries);
    bool loaded = fs_list(path, &names) || file_fail(error, "read", path);
    for (size_t i = 0; loaded && i < names.count; i++) {
        char *file = text_format("%s/%s", path, names.item[i]);
        loaded = !text_matches("bench*.json", names.item[i]) || load_file(file, entries, error);
        free(file);
    }

    names_free(&names);
    return loaded && (json_array_size(entries) > before ||
                      FAIL(error, STATUS_USAGE,
                           "%s has no bench*.json; name the records in it one by one", path));
}

static bool holds_record(const char *path) {
    struct error ignored = {0};
    json_t *json = file_read_json(path, STATUS_USAGE, &ignored);
    bool is_record = json && file_check_format(json, KIND, BENCH_FORMAT, &ignored);
    json_decref(json);
    error_clear(&ignored);
    return is_record;
}

/* A run that was killed can leave an empty draft. */
static bool check_replaceable(const char *path, bool is_draft, struct error *error) {
    struct fs_status status = fs_status(path);
    if (status.type <= FS_UNKNOWN)
        return status.type == FS_ABSENT || file_fail(error, "write", path);
    if (status.type == FS_FILE && ((is_draft && !status.size) || holds_record(path)))
        return true;
    return FAIL(error, STATUS_USAGE, "%s is %s, so it is left alone; give --out another file name",
                path,
                status.type == FS_FOLDER ? "a folder"
                : status.type == FS_LINK ? "a symbolic link"
                                         : "not a bench record that this program can read");
}

static bool begin_record(struct draft *draft, const char *path, struct error *error) {
    char *temporary = text_format("%s" DRAFT_SUFFIX, path);
    bool begun = check_replaceable(path, false, error) &&
                 check_replaceable(temporary, true, error) && draft_begin(draft, path, error);
    free(temporary);
    return begun;
}

bool bench_file_check_path(const char *path, struct error *error) {
    struct draft draft = {0};
    bool is_writable = begin_record(&draft, path, error);
    draft_discard(&draft);
    return is_writable;
}

bool bench_file_save(const json_t *record, const char *path, struct error *error) {
    struct draft draft;
    if (!begin_record(&draft, path, error))
        return false;
    json_print(draft.file, record);
    fputc('\n', draft.file);
    return draft_commit(&draft, error);
}
