#include "cli/bench/contrast.h"

#include "base/digest.h"
#include "base/json.h"
#include "base/memory.h"
#include "cli/bench/bench_file.h"
#include "cli/bench/workload.h"

#include <math.h>

enum { CONTRAST_FORMAT = 1 };

/* Rates differ if their intervals do not overlap, and the ratio of their medians is larger than
 * that of either interval's ends. The first test is not enough, as a median can lie at the end of
 * its interval. */
static json_t *describe_rates(struct rates a, struct rates first) {
    bool differs = (a.low > first.high || first.low > a.high) &&
                   fmax(a.median / first.median, first.median / a.median) >
                       fmax(a.high / a.low, first.high / first.low);
    json_t *json = rates_describe(a);
    if (!isnan(first.median))
        json_object_set_new(json, "differs", json_boolean(differs));
    if (differs)
        json_object_set_new(json, "times_first", json_real(a.median / first.median));
    return json;
}

/* `first` is NULL for the first entry itself. */
static json_t *contrast_entry(const json_t *entry, const json_t *first) {
    static const char *const KEPT[] = {"from",  "path",   "label",   "version",  "commit",
                                       "date",  "device", "kernels", "machine",  "threads",
                                       "valid", "doubts", "runs",    "cut_short"};
    const json_t *rounds = json_object_get(entry, "rounds");
    const json_t *others = json_object_get(first, "rounds");
    json_t *json = json_object();
    json_t *workloads = json_object();
    json_t *workload;
    const char *name;
    for (size_t i = 0; i < LENGTH(KEPT); i++)
        json_object_set(json, KEPT[i], json_object_get(entry, KEPT[i]));
    json_object_foreach(json_object_get(entry, "workloads"), name, workload) {
        json_t *rates = describe_rates(rates_of(rounds, name), rates_of(others, name));
        json_object_set(rates, "kernel", json_object_get(workload, "kernel"));
        json_object_set_new(workloads, name, rates);
    }

    json_object_set_new(json, "score",
                        describe_rates(rates_of_score(rounds), rates_of_score(others)));
    json_object_set_new(json, "workloads", workloads);
    return json;
}

static bool agree_on(const json_t *a, const json_t *b, const char *field) {
    const json_t *own = json_object_get(a, field);
    const json_t *other = json_object_get(b, field);
    return own == other || json_equal(own, other);
}

/* A GPU has the same description in any computer, and a virtual processor may have in any cloud. */
static bool are_runs_of_one_setup(const json_t *a, const json_t *b) {
    const json_t *machine = json_object_get(a, "machine");
    const json_t *other = json_object_get(b, "machine");
    bool same_machine = agree_on(machine, other, "processor") &&
                        agree_on(machine, other, "cores") && agree_on(machine, other, "os");
    bool same_device = agree_on(a, b, "device") && agree_on(a, b, "threads");
    bool same_code = agree_on(a, b, json_object_get(a, "kernels") ? "kernels" : "commit");
    return agree_on(a, b, "label") && same_machine && same_device && same_code;
}

static void pool_into(json_t *pooled, json_t *entry) {
    json_t *doubts = json_array();
    json_array_extend(doubts, json_object_get(pooled, "doubts"));
    json_array_extend(doubts, json_object_get(entry, "doubts"));
    json_array_extend(json_object_get(pooled, "rounds"), json_object_get(entry, "rounds"));
    json_object_update_missing(json_object_get(pooled, "workloads"),
                               json_object_get(entry, "workloads"));
    json_object_set_new(pooled, "runs",
                        json_integer((json_int_t)fmax(json_field_number(pooled, "runs"), 1) + 1));
    json_object_set_new(pooled, "valid", json_boolean(!json_array_size(doubts)));
    json_object_set_new(pooled, "doubts", doubts);
}

void contrast_pool(json_t *entries) {
    for (size_t i = 0; i < json_array_size(entries); i++) {
        json_t *pooled = json_array_get(entries, i);
        json_t *seen = json_object();
        json_t *entry;
        for (size_t at = i;
             json_object_get(pooled, "label") && (entry = json_array_get(entries, at)); at++) {
            if (!are_runs_of_one_setup(pooled, entry))
                continue;
            /* A copy of a record is known by its rounds, and adds nothing. */
            struct digest_text key =
                digest_text(digest_of_json(json_incref(json_object_get(entry, "rounds"))), 32);
            if (at > i && !json_object_get(seen, key.text))
                pool_into(pooled, entry);
            json_object_set_new(seen, key.text, json_true());
            if (at > i)
                json_array_remove(entries, at--);
        }
        json_decref(seen);
    }
}

json_t *contrast_entries(const json_t *entries) {
    json_t *records = json_array();
    for (size_t i = 0; i < json_array_size(entries); i++)
        json_array_append_new(records, contrast_entry(json_array_get(entries, i),
                                                      i ? json_array_get(entries, 0) : NULL));
    return json_pack("{ss si so}", "kind", "chips-bench-comparison", "format", CONTRAST_FORMAT,
                     "records", records);
}

const json_t *contrast_field(const json_t *records, size_t index, const char *field) {
    return json_object_get(json_array_get(records, index), field);
}

char *contrast_name(const json_t *records, size_t index) {
    const json_t *from = contrast_field(records, index, "from");
    const json_t *path = contrast_field(records, index, "path");
    for (size_t i = 0; path && i < json_array_size(records); i++)
        if (json_equal(from, contrast_field(records, i, "from")) &&
            !json_equal(path, contrast_field(records, i, "path")))
            return json_text(path);
    return json_text(from);
}

json_t *contrast_workloads(const json_t *records) {
    json_t *found = json_object();
    json_t *names = json_object();
    for (size_t i = 0; i < json_array_size(records); i++)
        json_object_update(found, json_object_get(json_array_get(records, i), "workloads"));
    for (size_t i = 0; i < WORKLOADS; i++)
        json_object_set(names, WORKLOAD_KINDS[i].name,
                        json_object_get(found, WORKLOAD_KINDS[i].name));
    json_object_update_missing(names, found);
    json_decref(found);
    return names;
}
