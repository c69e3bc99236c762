#include "bench/contrast.h"

#include "base/json.h"
#include "base/memory.h"
#include "bench/bench.h"
#include "bench/workload.h"

#include <math.h>

enum { CONTRAST_FORMAT = 1 };

/* NaN where the entry lacks the workload. */
static struct rates workload_rates(const json_t *entry, const char *name) {
    const json_t *workload = json_object_get(json_object_get(entry, "workloads"), name);
    return (struct rates){json_field_number(workload, "games_per_second"),
                          json_field_number(workload, "lowest"),
                          json_field_number(workload, "highest")};
}

/* The score is a geometric mean of rates. Its range runs from the score of the lowest rates to that
 * of the highest. */
static struct rates score_rates(const json_t *entry) {
    struct rates logs = {0};
    double scored = 0;
    for (size_t i = 0; i < WORKLOADS; i++) {
        if (!WORKLOAD_KINDS[i].is_scored)
            continue;
        struct rates rates = workload_rates(entry, WORKLOAD_KINDS[i].name);
        logs.median += log(rates.median);
        logs.lowest += log(rates.lowest);
        logs.highest += log(rates.highest);
        scored++;
    }
    return (struct rates){exp(logs.median / scored), exp(logs.lowest / scored),
                          exp(logs.highest / scored)};
}

/* Rates differ if their ranges do not overlap, and their medians are further apart than either
 * range is wide. The first test is not enough, as a median can lie at the end of its range. */
static bool differ(struct rates a, struct rates b) {
    return (a.lowest > b.highest || b.lowest > a.highest) &&
           fabs(a.median - b.median) > fmax(a.highest - a.lowest, b.highest - b.lowest);
}

static json_t *describe_rates(struct rates rates, struct rates first) {
    json_t *json = json_object();
    json_object_set_new(json, "games_per_second", json_real(round(rates.median)));
    json_object_set_new(json, "lowest", json_real(round(rates.lowest)));
    json_object_set_new(json, "highest", json_real(round(rates.highest)));
    json_object_set_new(json, "spread", json_real((rates.highest - rates.lowest) / rates.median));
    if (!isnan(first.median))
        json_object_set_new(json, "differs", json_boolean(differ(rates, first)));
    if (differ(rates, first))
        json_object_set_new(json, "times_first", json_real(rates.median / first.median));
    return json;
}

/* `first` is NULL for the first entry itself. */
static json_t *contrast_entry(const json_t *entry, const json_t *first) {
    static const char *const KEPT[] = {"from", "path",   "label",   "version", "commit",
                                       "date", "device", "kernels", "machine", "threads"};
    json_t *json = json_object(), *workloads = json_object(), *workload;
    const char *name;
    for (size_t i = 0; i < LENGTH(KEPT); i++)
        json_object_set(json, KEPT[i], json_object_get(entry, KEPT[i]));
    json_object_foreach(json_object_get(entry, "workloads"), name, workload) {
        json_t *rates = describe_rates(workload_rates(entry, name), workload_rates(first, name));
        json_object_set(rates, "kernel", json_object_get(workload, "kernel"));
        json_object_set_new(workloads, name, rates);
    }
    json_object_set_new(json, "score", describe_rates(score_rates(entry), score_rates(first)));
    json_object_set_new(json, "workloads", workloads);
    return json;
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
    const json_t *from = contrast_field(records, index, "from"),
                 *path = contrast_field(records, index, "path");
    for (size_t i = 0; path && i < json_array_size(records); i++)
        if (json_equal(from, contrast_field(records, i, "from")) &&
            !json_equal(path, contrast_field(records, i, "path")))
            return json_text(path);
    return json_text(from);
}

json_t *contrast_workloads(const json_t *records) {
    json_t *found = json_object(), *names = json_object();
    for (size_t i = 0; i < json_array_size(records); i++)
        json_object_update(found, json_object_get(json_array_get(records, i), "workloads"));
    for (size_t i = 0; i < WORKLOADS; i++)
        json_object_set(names, WORKLOAD_KINDS[i].name,
                        json_object_get(found, WORKLOAD_KINDS[i].name));
    json_object_update_missing(names, found);
    json_decref(found);
    return names;
}
