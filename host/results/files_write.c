#include "results/files.h"

#include "base/csv.h"
#include "base/json.h"
#include "base/memory.h"

#include <math.h>
#include <strings.h>

struct results {
    const struct game_kind *kind;
    struct column columns[FIGURES];
    struct settings keys; /* The config's, for the header of a summary that has no rows. */
    struct folder *folder;
    struct draft summary;
    struct draft json;
    struct draft learning; /* Begun by the first point that learns. */
    bool has_points;
};

static void write_setting(struct csv *csv, const struct setting *setting) {
    if (setting && setting->number >= 0 && setting->number == floor(setting->number))
        csv_integer(csv, (uint64_t)setting->number);
    else if (setting && !isnan(setting->number))
        csv_real(csv, setting->number);
    else
        csv_text(csv, setting ? setting->text : "");
}

/* Who played where or, with no result, the header for that. `own` is a key that has its own column.
 */
static struct csv begin_row(const struct results *results, FILE *file,
                            const struct settings *settings, const struct result *result,
                            const char *own) {
    struct csv csv = {.file = file};
    for (size_t i = 0; i < settings->count; i++) {
        if (strcasecmp(settings->item[i].key, own) == 0)
            continue;
        if (result)
            write_setting(&csv, &settings->item[i]);
        else
            csv_text(&csv, settings->item[i].key);
    }
    for (unsigned seat = 0; seat < results->kind->seats; seat++)
        csv_text(&csv, result ? result->names[seat] : results->kind->seat_names[seat]);
    return csv;
}

static void write_summary(const struct results *results, const struct settings *settings,
                          const struct result *result) {
    struct csv csv = begin_row(results, results->summary.file, settings, result, "games");
    if (!result)
        csv_text(&csv, "games");
    else if (result->games)
        csv_integer(&csv, result->games);
    else
        write_setting(&csv, settings_find(settings, "games"));
    for (unsigned figure = 0; figure < FIGURES; figure++)
        if (*results->columns[figure].name && result)
            csv_real(&csv, result->figures[figure]);
        else if (*results->columns[figure].name)
            csv_text(&csv, results->columns[figure].name);
    csv_text(&csv, result ? result->checksum.text : "checksum");
    csv_end_row(&csv);
}

static bool write_learning(struct results *results, const struct result *result,
                           struct error *error) {
    if (!results->learning.file) {
        if (!folder_begin_draft(results->folder, "learning.csv", &results->learning, error))
            return false;
        struct csv csv = begin_row(results, results->learning.file, &result->settings, NULL, "");
        csv_header(&csv, (const char *const[]){"round", "training_games", "decisions_changed",
                                               "exact_mean", "gap_to_optimal", NULL});
    }
    for (size_t i = 0; i < result->round_count; i++) {
        const struct round_result *round = &result->rounds[i];
        struct csv csv = begin_row(results, results->learning.file, &result->settings, result, "");
        csv_integer(&csv, round->round);
        csv_integer(&csv, round->training_games);
        csv_integer(&csv, round->decisions_changed);
        csv_real(&csv, round->exact_mean);
        csv_real(&csv, round->gap_to_optimal);
        csv_end_row(&csv);
    }
    return draft_check(&results->learning, error);
}

/* Takes over `value`. */
static void put(FILE *file, const char *before, json_t *value) {
    char *text = json_compact(value ? value : json_null());
    fprintf(file, "%s%s", before, text);
    free(text);
    json_decref(value);
}

static json_t *describe_rounds(const struct result *result) {
    json_t *list = json_array();
    for (const struct round_result *at = result->rounds; at < result->rounds + result->round_count;
         at++)
        json_array_append_new(list,
                              json_pack("{si sI sI sf sf sf}", "round", (int)at->round,
                                        "training_games", (json_int_t)at->training_games,
                                        "decisions_changed", (json_int_t)at->decisions_changed,
                                        "exact_mean", at->exact_mean, "optimal_mean",
                                        at->optimal_mean, "gap_to_optimal", at->gap_to_optimal));
    return list;
}

static json_t *describe_figures(const struct results *results, const struct result *result) {
    json_t *json =
        json_pack("{so?}", "games", result->games ? json_integer((json_int_t)result->games) : NULL);
    for (unsigned figure = 0; figure < FIGURES; figure++)
        if (*results->columns[figure].name)
            json_object_set_new(json, results->columns[figure].name,
                                isfinite(result->figures[figure])
                                    ? json_real(result->figures[figure])
                                    : json_null());
    if (!isnan(result->published))
        json_object_set_new(json, "published", json_real(result->published));

    json_t *scores = json_array(), *counts = result->games ? json_array() : NULL;
    json_t *chances = result->is_solved ? json_array() : NULL, *files = NULL;
    json_t *open = result->open_count ? json_array() : NULL;
    for (size_t i = 0; i < result->score_count; i++) {
        json_array_append_new(scores, json_integer((json_int_t)result->scores[i].score));
        json_array_append_new(counts, json_integer((json_int_t)result->scores[i].games));
        json_array_append_new(chances, json_real(result->scores[i].exact_chance));
    }
    for (size_t bit = 0; bit < result->open_count; bit++)
        json_array_append_new(open, json_real(result->open_at_end[bit]));
    for (unsigned seat = 0; seat < MAX_SEATS; seat++)
        if (result->policy_files[seat])
            json_array_append_new(files = files ? files : json_array(),
                                  json_string(result->policy_files[seat]));
    json_object_update_new(
        json, json_pack("{ss? so so? so? so* so* so*}", "checksum",
                        result->games ? result->checksum.text : NULL, "scores", scores, "counts",
                        counts, "exact_chances", chances, "exact_open_at_end", open, "learning",
                        result->round_count ? describe_rounds(result) : NULL, "policies", files));
    return json;
}

static void write_point(const struct results *results, const struct result *result) {
    FILE *file = results->json.file;
    fputs(results->has_points ? ",\n{" : "\n{", file);
    for (unsigned seat = 0; seat < results->kind->seats; seat++) {
        put(file, seat ? "," : "", json_string(results->kind->seat_names[seat]));
        put(file, ":", json_string(result->names[seat]));
    }
    fputs(",\"swept\":{", file);
    for (size_t i = 0; i < result->settings.count; i++) {
        put(file, i ? "," : "", json_string(result->settings.item[i].key));
        fprintf(file, ":%s", result->settings.item[i].spelled);
    }
    json_t *figures = describe_figures(results, result);
    char *rest = json_compact(figures); /* Less its opening brace, it ends the point's object. */
    fprintf(file, "},\"seed\":%s,\"rules\":%s,\"players\":%s,%s", result->seed, result->rules,
            result->players, rest + 1);
    free(rest);
    json_decref(figures);
}

static struct settings swept_keys(json_t *config) {
    json_t *keys = json_object(), *part, *values;
    const char *name, *key;
    json_object_foreach(json_object_get(config, "sweep"), name, part) {
        json_object_foreach(part, key, values) {
            json_object_set_new(keys, key, json_null());
        }
    }
    struct settings settings = settings_from_json(keys);
    json_decref(keys);
    return settings;
}

struct results *results_begin(struct folder *folder, const struct game_kind *kind,
                              json_t *described_config, struct error *error) {
    struct results *results = NEW(struct results);
    *results =
        (struct results){.kind = kind, .keys = swept_keys(described_config), .folder = folder};
    for (unsigned figure = 0; figure < FIGURES; figure++)
        results->columns[figure] = result_column(kind, figure);
    if (!folder_begin_draft(folder, "summary.csv", &results->summary, error) ||
        !folder_begin_draft(folder, "results.json", &results->json, error)) {
        results_destroy(results);
        return NULL;
    }
    fprintf(results->json.file,
            "{\n\"kind\": \"chips-results\",\n\"format\": %d,\n\"stream\": %d,\n\"config\": ",
            RESULTS_FORMAT, STREAM_VERSION);
    json_dumpf(described_config, results->json.file, JSON_STYLE);
    fputs(",\n\"points\": [", results->json.file);
    return results;
}

bool results_add(struct results *results, const struct result *result, struct error *error) {
    if (!results->has_points)
        write_summary(results, &result->settings, NULL);
    write_summary(results, &result->settings, result);
    write_point(results, result);
    results->has_points = true;
    return draft_check(&results->summary, error) && draft_check(&results->json, error) &&
           (!result->round_count || write_learning(results, result, error));
}

bool results_commit(struct results *results, struct error *error) {
    if (!results->has_points)
        write_summary(results, &results->keys, NULL);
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
    settings_free(&results->keys);
    free(results);
}
