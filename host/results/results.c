#include "results/results.h"

#include "base/csv.h"
#include "base/memory.h"
#include "base/text.h"
#include "results/record.h"

#include <math.h>
#include <string.h>

static const char *const LEARNING_FIELDS[] = {"round",      "training_games", "decisions_changed",
                                              "exact_mean", "gap_to_optimal", NULL};

struct results {
    const struct config *config;
    struct folder *folder;
    struct draft summary;
    struct draft json;
    struct draft learning; /* Begun by the first point that learns. */
    bool has_points;
};

static void write_cell(struct csv *csv, const json_t *value) {
    if (json_is_integer(value) && json_integer_value(value) >= 0) {
        csv_integer(csv, (uint64_t)json_integer_value(value));
    } else if (json_is_number(value) || json_is_null(value)) {
        csv_real(csv, json_is_number(value) ? json_number_value(value) : NAN);
    } else {
        char *text = value_text(value);
        csv_text(csv, text);
        free(text);
    }
}

/* With no record, this is the header. A swept key that is among `fields` has only that column. */
static void write_row(const struct config *config, FILE *file, const json_t *record,
                      const char *const *fields, const json_t *figures) {
    struct csv csv = {.file = file};
    for (size_t i = 0; i < config->sweep.axis_count; i++) {
        const char *key = config->sweep.axes[i].key->text;
        if (text_find(key, fields) >= 0)
            continue;
        if (record)
            write_cell(&csv, json_object_get(json_object_get(record, "swept"), key));
        else
            csv_text(&csv, key);
    }
    for (const char *const *name = record_name_fields(config->kind->seats); *name; name++)
        csv_text(&csv, record ? json_string_value(json_object_get(record, *name)) : *name);
    for (; *fields; fields++) {
        const json_t *value = json_object_get(figures, *fields);
        if (json_is_null(value) && strcmp(*fields, "games") == 0)
            value = json_object_get(json_object_get(record, "swept"), "games");
        if (record)
            write_cell(&csv, value);
        else
            csv_text(&csv, *fields);
    }
    csv_end_row(&csv);
}

struct results *results_begin(struct folder *folder, struct config *config, struct error *error) {
    struct results *results = NEW(struct results);
    *results = (struct results){.config = config, .folder = folder};
    if (!folder_begin_draft(folder, "summary.csv", &results->summary, error) ||
        !folder_begin_draft(folder, "results.json", &results->json, error)) {
        results_destroy(results);
        return NULL;
    }
    write_row(config, results->summary.file, NULL, record_figure_fields(config->kind->seats), NULL);
    json_t *resolved = config_describe(config);
    fprintf(results->json.file,
            "{\n\"kind\": \"chips-results\",\n\"format\": %d,\n\"stream\": %d,\n\"config\": ",
            RESULTS_FORMAT, STREAM_VERSION);
    json_dumpf(resolved, results->json.file, JSON_STYLE);
    fputs(",\n\"points\": [", results->json.file);
    json_decref(resolved);
    return results;
}

static bool add_learning(struct results *results, const json_t *record, struct error *error) {
    const json_t *rounds = json_object_get(record, "learning");
    if (!rounds)
        return true;
    if (!results->learning.file) {
        if (!folder_begin_draft(results->folder, "learning.csv", &results->learning, error))
            return false;
        write_row(results->config, results->learning.file, NULL, LEARNING_FIELDS, NULL);
    }
    for (size_t i = 0; i < json_array_size(rounds); i++)
        write_row(results->config, results->learning.file, record, LEARNING_FIELDS,
                  json_array_get(rounds, i));
    return draft_check(&results->learning, error);
}

bool results_add(struct results *results, const json_t *record, struct error *error) {
    const struct config *config = results->config;
    write_row(config, results->summary.file, record, record_figure_fields(config->kind->seats),
              record);
    char *text = allocated(json_dumps(record, JSON_STYLE | JSON_COMPACT));
    fprintf(results->json.file, "%s\n%s", results->has_points ? "," : "", text);
    free(text);
    results->has_points = true;
    return draft_check(&results->summary, error) && draft_check(&results->json, error) &&
           add_learning(results, record, error);
}

bool results_commit(struct results *results, struct error *error) {
    fputs("\n]\n}\n", results->json.file);
    /* A full disk must show before any file replaces its older self. */
    fflush(NULL);
    return draft_check(&results->summary, error) && draft_check(&results->json, error) &&
           (results->learning.file ? draft_commit(&results->learning, error)
                                   : folder_remove(results->folder, "learning.csv", error)) &&
           draft_commit(&results->json, error) && draft_commit(&results->summary, error);
}

void results_destroy(struct results *results) {
    if (!results)
        return;
    draft_discard(&results->summary);
    draft_discard(&results->json);
    draft_discard(&results->learning);
    free(results);
}
