/* Writes results.json and the CSV files, a point at a time. */
#include "study/results/files.h"

#include "base/json.h"
#include "base/memory.h"
#include "base/text.h"
#include "study/results/columns.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>
#include <strings.h>

/* The file of each kind of record, and the swept key that is one of that record's own fields. */
static const struct {
    const char *name, *own_key;
} CSV_FILES[RECORD_KINDS] = {[RECORD_POINT] = {"summary.csv", "games"},
                             [RECORD_COMPARISON] = {"differences.csv", "games"},
                             [RECORD_ROUND] = {"learning.csv", ""}};

struct results {
    struct scorecard card;
    struct columns *columns;
    struct settings keys; /* The swept keys for headers: the first point's, or else the config's. */
    struct folder *folder;
    struct draft json;
    struct draft csv[RECORD_KINDS]; /* All but summary.csv are begun when a point needs them. */
    struct draft replicates;        /* Written at the end, if `seed` is swept. */
    bool compares;
    bool has_points;
};

/* Starts a row with the swept values and each seat's strategy or, if `result` is NULL, with their
 * headings. The swept key `own` is skipped, because the file deals with it separately. */
static struct csv begin_row(const struct results *results, FILE *file, const struct result *result,
                            const char *own) {
    const struct settings *settings = result ? &result->settings : &results->keys;
    struct csv csv = {.file = file};
    for (size_t i = 0; i < settings->count; i++) {
        if (strcasecmp(settings->item[i].key, own) == 0)
            continue;
        if (result)
            csv_value(&csv, settings->item[i].number, settings->item[i].text);
        else
            csv_text(&csv, settings->item[i].key);
    }
    for (unsigned seat = 0; seat < results->card.seats; seat++)
        csv_text(&csv, result ? result->names[seat] : results->card.seat_names[seat]);
    return csv;
}

/* Writes one of a result's records or, if both are NULL, the headings. */
static void write_row(const struct results *results, enum record_kind kind,
                      const struct result *result, const void *record) {
    struct csv csv = begin_row(results, results->csv[kind].file, result, CSV_FILES[kind].own_key);
    columns_write_csv(results->columns, kind, record, &csv);
}

static bool begin_once(struct results *results, enum record_kind kind, struct error *error) {
    if (results->csv[kind].file)
        return true;
    if (!folder_begin_draft(results->folder, CSV_FILES[kind].name, &results->csv[kind], error))
        return false;
    write_row(results, kind, NULL, NULL);
    return true;
}

static bool check_drafts(struct results *results, struct error *error) {
    struct draft *drafts[] = {&results->csv[RECORD_POINT], &results->json,
                              &results->csv[RECORD_COMPARISON], &results->csv[RECORD_ROUND],
                              &results->replicates};
    for (size_t i = 0; i < LENGTH(drafts); i++)
        if (drafts[i]->file && !draft_check(drafts[i], error))
            return false;
    return true;
}

bool results_begin_replicates(struct results *results, FILE **file, struct error *error) {
    bool sweeps_seed = results->has_points && settings_find(&results->keys, "seed");
    bool is_begun = !sweeps_seed || folder_begin_draft(results->folder, "replicates.csv",
                                                       &results->replicates, error);
    *file = results->replicates.file;
    return is_begun;
}

static void put_text(FILE *file, const char *before, const char *text) {
    fputs(before, file);
    json_put_text(file, text);
}

/* Writes an item of a list with the comma before it, in one call. */
static void put_item(FILE *file, size_t index, struct digits digits) {
    char text[1 + sizeof digits] = ",";
    memcpy(text + 1, &digits, sizeof digits);
    fputs(text + !index, file);
}

static void put_scores(FILE *file, const struct result *result) {
    fputs(",\"scores\":[", file);
    for (size_t i = 0; i < result->score_count; i++)
        put_item(file, i, digits_of_whole(result->scores[i].score));
    fputs(result->games ? "],\"counts\":[" : "],\"counts\":null", file);
    for (size_t i = 0; result->games && i < result->score_count; i++)
        put_item(file, i, digits_of_whole(result->scores[i].games));
    fprintf(file, "%s,\"exact_chances\":%s", result->games ? "]" : "",
            result->is_solved ? "[" : "null");
    for (size_t i = 0; result->is_solved && i < result->score_count; i++)
        put_item(file, i, json_real_digits(result->scores[i].exact_chance));
    fputs(result->is_solved ? "]" : "", file);
}

static void put_weights(FILE *file, const double *weights) {
    const char *comma = "";
    fputs(",\"weights\":{", file);
    for (unsigned value = 1; value <= MAX_CHIP_VALUE; value++) {
        if (isnan(weights[value]))
            continue;
        fprintf(file, "%s\"%u\":%s", comma, value, json_real_digits(weights[value]).text);
        comma = ",";
    }
    fputc('}', file);
}

static void put_learning(const struct columns *columns, FILE *file, const struct result *result) {
    for (size_t i = 0; i < result->round_count; i++) {
        columns_write_json(columns, RECORD_ROUND, &result->rounds[i], i ? ",{" : ",\"learning\":[{",
                           file);
        fputs(i + 1 < result->round_count ? "}" : "}]", file);
    }
    if (result->weights)
        put_weights(file, result->weights);

    unsigned listed = 0;
    for (unsigned seat = 0; seat < MAX_SEATS; seat++)
        if (result->policy_files[seat])
            put_text(file, listed++ ? "," : ",\"policies\":[", result->policy_files[seat]);
    fputs(listed ? "]" : "", file);
}

char *results_json_text(const struct results *results, const struct result *result) {
    struct text_builder builder;
    FILE *file = text_begin(&builder);
    fputc('{', file);
    for (unsigned seat = 0; seat < results->card.seats; seat++) {
        put_text(file, seat ? "," : "", results->card.seat_names[seat]);
        put_text(file, ":", result->names[seat]);
    }
    fputs(",\"swept\":{", file);
    for (size_t i = 0; i < result->settings.count; i++) {
        put_text(file, i ? "," : "", result->settings.item[i].key);
        fprintf(file, ":%s", result->settings.item[i].spelled);
    }
    fprintf(file, "},\"seed\":%s,\"rules\":%s,\"players\":%s", result->seed, result->rules,
            result->players);
    if (result->match)
        fprintf(file, ",\"match\":%s", result->match);
    columns_write_json(results->columns, RECORD_POINT, result, ",", file);
    if (result->comparison.against) {
        columns_write_json(results->columns, RECORD_COMPARISON, result, ",\"comparison\":{", file);
        fputc('}', file);
    }
    put_scores(file, result);
    columns_write_json(results->columns, RECORD_LISTS, result, ",", file);
    put_learning(results->columns, file, result);
    fputc('}', file);
    return text_end(&builder);
}

static struct settings swept_keys(json_t *config) {
    json_t *keys = json_object();
    json_t *part;
    json_t *values;
    const char *name;
    const char *key;
    json_object_foreach(json_object_get(config, "sweep"), name, part) {
        json_object_foreach(part, key, values) {
            json_object_set_new(keys, key, json_null());
        }
    }
    struct settings settings = settings_from_json(keys);
    json_decref(keys);
    return settings;
}

struct results *results_begin(struct folder *folder, const struct scorecard *card, unsigned extras,
                              json_t *described_config, struct error *error) {
    struct results *results = NEW(struct results);
    *results = (struct results){.card = *card,
                                .columns = columns_create(card, extras),
                                .keys = swept_keys(described_config),
                                .folder = folder,
                                .compares = json_object_get(described_config, "compare") != NULL};
    if (!folder_begin_draft(folder, CSV_FILES[RECORD_POINT].name, &results->csv[RECORD_POINT],
                            error) ||
        !folder_begin_draft(folder, "results.json", &results->json, error)) {
        results_destroy(results);
        return NULL;
    }

    fprintf(results->json.file,
            "{\n\"kind\": \"chips-results\",\n\"format\": %d,\n\"stream\": %d,\n\"config\": ",
            RESULTS_FORMAT, STREAM_VERSION);
    char *config = json_spell(described_config, 0);
    fputs(config, results->json.file);
    free(config);
    fputs(",\n\"points\": [", results->json.file);
    return results;
}

bool results_add(struct results *results, const struct result *result, const char *json,
                 struct error *error) {
    if (!results->has_points) {
        settings_free(&results->keys);
        results->keys = settings_copy(&result->settings);
        write_row(results, RECORD_POINT, NULL, NULL);
    }

    if ((results->compares && !begin_once(results, RECORD_COMPARISON, error)) ||
        (result->round_count && !begin_once(results, RECORD_ROUND, error)))
        return false;
    write_row(results, RECORD_POINT, result, result);
    if (results->compares && result->comparison.against)
        write_row(results, RECORD_COMPARISON, result, result);
    for (size_t i = 0; i < result->round_count; i++)
        write_row(results, RECORD_ROUND, result, &result->rounds[i]);
    fputs(results->has_points ? ",\n" : "\n", results->json.file);
    fputs(json, results->json.file);
    results->has_points = true;
    return check_drafts(results, error);
}

/* If this run has nothing for the file, an earlier run's copy is removed. */
static bool commit_or_remove(struct results *results, struct draft *draft, const char *name,
                             struct error *error) {
    return draft->file ? folder_commit(results->folder, name, draft, error)
                       : folder_remove(results->folder, name, error);
}

bool results_commit(struct results *results, struct error *error) {
    if (!results->has_points)
        write_row(results, RECORD_POINT, NULL, NULL);
    fputs("\n]\n}\n", results->json.file);
    /* Flush first, so that a full disk is noticed before any old file is replaced. */
    fflush(NULL);
    if (!check_drafts(results, error))
        return false;

    /* The charts and the page would show the old results. */
    struct folder *folder = results->folder;
    struct draft *csv = results->csv;
    if (!folder_remove(folder, "*.svg", error) || !folder_remove(folder, "report.html", error))
        return false;

    return commit_or_remove(results, &csv[RECORD_ROUND], CSV_FILES[RECORD_ROUND].name, error) &&
           commit_or_remove(results, &csv[RECORD_COMPARISON], CSV_FILES[RECORD_COMPARISON].name,
                            error) &&
           commit_or_remove(results, &results->replicates, "replicates.csv", error) &&
           folder_commit(folder, "results.json", &results->json, error) &&
           folder_commit(folder, CSV_FILES[RECORD_POINT].name, &csv[RECORD_POINT], error);
}

void results_destroy(struct results *results) {
    if (!results)
        return;
    for (enum record_kind kind = 0; kind < RECORD_KINDS; kind++)
        draft_discard(&results->csv[kind]);
    draft_discard(&results->json);
    draft_discard(&results->replicates);
    free(results->columns);
    settings_free(&results->keys);
    free(results);
}
