#include "results/files.h"
#include "results/pool.h"

#include "base/csv.h"
#include "base/json.h"
#include "base/memory.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>
#include <strings.h>

struct results {
    const struct game_kind *kind;
    struct column columns[FIGURES];
    struct settings keys; /* For headers: the first point's, or else the config's. */
    struct folder *folder;
    struct draft summary;
    struct draft json;
    struct draft learning;    /* Begun by the first point that learns. */
    struct draft differences; /* Begun by the first point, if the config compares. */
    struct draft replicates;  /* Written at the end, if `seed` is swept. */
    struct pools pools;
    bool compares, tunes;
    bool has_points;
};

static void write_value(struct csv *csv, double number, const char *text) {
    if (number >= 0 && number == floor(number))
        csv_integer(csv, (uint64_t)number);
    else if (!isnan(number))
        csv_real(csv, number);
    else
        csv_text(csv, text);
}

static void write_setting(struct csv *csv, const struct setting *setting) {
    write_value(csv, setting ? setting->number : NAN, setting ? setting->text : "");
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

static void write_games(struct csv *csv, const struct result *result) {
    if (result->games)
        csv_integer(csv, result->games);
    else
        write_setting(csv, settings_find(&result->settings, "games"));
}

static void write_summary(const struct results *results, const struct settings *settings,
                          const struct result *result) {
    struct csv csv = begin_row(results, results->summary.file, settings, result, "games");
    if (!result)
        csv_text(&csv, "games");
    else
        write_games(&csv, result);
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
        csv_header(&csv,
                   (const char *const[]){"round", "training_games", "decisions_changed",
                                         "exact_mean", "gap_to_optimal",
                                         results->tunes ? "mean" : NULL, "lead_over_fewest", NULL});
    }
    for (size_t i = 0; i < result->round_count; i++) {
        const struct round_result *round = &result->rounds[i];
        struct csv csv = begin_row(results, results->learning.file, &result->settings, result, "");
        csv_integer(&csv, round->round);
        csv_integer(&csv, round->training_games);
        if (result->weights)
            csv_text(&csv, "");
        else
            csv_integer(&csv, round->decisions_changed);
        csv_real(&csv, round->exact_mean);
        csv_real(&csv, round->gap_to_optimal);
        if (results->tunes) {
            csv_real(&csv, round->mean);
            csv_real(&csv, round->lead);
        }
        csv_end_row(&csv);
    }
    return draft_check(&results->learning, error);
}

static bool write_difference(struct results *results, const struct result *result,
                             struct error *error) {
    const struct comparison *comparison = &result->comparison;
    if (!results->differences.file) {
        if (!folder_begin_draft(results->folder, "differences.csv", &results->differences, error))
            return false;
        struct csv csv =
            begin_row(results, results->differences.file, &result->settings, NULL, "games");
        csv_header(&csv,
                   (const char *const[]){"against", "games", "difference", "std_error",
                                         "exact_difference", "better_rate", "worse_rate", NULL});
    }
    if (!comparison->against)
        return true;
    struct csv csv =
        begin_row(results, results->differences.file, &result->settings, result, "games");
    csv_text(&csv, comparison->against);
    write_games(&csv, result);
    csv_real(&csv, comparison->difference);
    csv_real(&csv, comparison->std_error);
    csv_real(&csv, comparison->exact_difference);
    csv_real(&csv, comparison->better_rate);
    csv_real(&csv, comparison->worse_rate);
    csv_end_row(&csv);
    return draft_check(&results->differences, error);
}

static void write_pool(struct csv *csv, const struct pools *pools, uint32_t index) {
    const struct pool *pool = &pools->item[index];
    for (size_t i = 0; i + 1 < pools->factor_count; i++)
        write_value(csv, factor_number(&pools->factors[i], pool_place(pools, index)[i]),
                    pool_text(pools, index, i));
    csv_integer(csv, pool->seeds);
    csv_real(csv, pool->figure.played.mean);
    csv_real(csv, moments_deviation(pool->figure.played, pool->seeds));
    csv_real(csv, pool->figure.exact.mean);
    csv_real(csv, moments_deviation(pool->figure.exact, pool->seeds));
    csv_end_row(csv);
}

static bool write_replicates(struct results *results, struct error *error) {
    if (!sweeps_seed(&results->keys))
        return true;
    if (!folder_begin_draft(results->folder, "replicates.csv", &results->replicates, error))
        return false;
    struct csv csv = begin_row(results, results->replicates.file, &results->keys, NULL, "seed");
    csv_header(&csv, (const char *const[]){"seeds", "mean", "std_dev", "exact_mean",
                                           "exact_std_dev", NULL});
    for (uint32_t pool = 0; pool < results->pools.count; pool++)
        write_pool(&csv, &results->pools, pool);
    return true;
}

static void put_text(FILE *file, const char *before, const char *text) {
    json_t *value = json_string(text);
    fputs(before, file);
    json_dumpf(value ? value : json_null(), file, JSON_ENCODE_ANY);
    json_decref(value);
}

static void put_real(FILE *file, const char *before, double number) {
    fputs(before, file);
    json_put_real(file, number);
}

static void put_scores(FILE *file, const struct result *result) {
    fputs(",\"scores\":[", file);
    for (size_t i = 0; i < result->score_count; i++)
        fprintf(file, "%s%" PRIu64, i ? "," : "", result->scores[i].score);
    fputs(result->games ? "],\"counts\":[" : "],\"counts\":null", file);
    for (size_t i = 0; result->games && i < result->score_count; i++)
        fprintf(file, "%s%" PRIu64, i ? "," : "", result->scores[i].games);
    fprintf(file, "%s,\"exact_chances\":%s", result->games ? "]" : "",
            result->is_solved ? "[" : "null");
    for (size_t i = 0; result->is_solved && i < result->score_count; i++)
        put_real(file, i ? "," : "", result->scores[i].exact_chance);
    for (size_t bit = 0; bit < result->open_count; bit++)
        put_real(file, bit ? "," : "],\"exact_open_at_end\":[", result->open_at_end[bit]);
    fputs(result->is_solved ? "]" : "", file);
}

static void put_learning(FILE *file, const struct result *result) {
    for (size_t i = 0; i < result->round_count; i++) {
        const struct round_result *at = &result->rounds[i];
        fprintf(file, "%s{\"round\":%u,\"training_games\":%" PRIu64, i ? "," : ",\"learning\":[",
                at->round, at->training_games);
        if (result->weights) {
            put_real(file, ",\"mean\":", at->mean);
            put_real(file, ",\"lead_over_fewest\":", at->lead);
        } else {
            fprintf(file, ",\"decisions_changed\":%" PRIu64, at->decisions_changed);
        }
        put_real(file, ",\"exact_mean\":", at->exact_mean);
        put_real(file, ",\"optimal_mean\":", at->optimal_mean);
        put_real(file, ",\"gap_to_optimal\":", at->gap_to_optimal);
        fputs(i + 1 < result->round_count ? "}" : "}]", file);
    }
    fputs(result->weights ? ",\"weights\":{" : "", file);
    for (unsigned value = 1, written = 0; result->weights && value <= MAX_CHIP_VALUE; value++)
        if (!isnan(result->weights[value])) {
            fprintf(file, "%s\"%u\"", written++ ? "," : "", value);
            put_real(file, ":", result->weights[value]);
        }
    fputs(result->weights ? "}" : "", file);
    unsigned listed = 0;
    for (unsigned seat = 0; seat < MAX_SEATS; seat++)
        if (result->policy_files[seat])
            put_text(file, listed++ ? "," : ",\"policies\":[", result->policy_files[seat]);
    fputs(listed ? "]" : "", file);
}

static void put_comparison(FILE *file, const struct result *result) {
    const struct comparison *comparison = &result->comparison;
    if (result->precision > 0) {
        put_real(file, ",\"precision\":", result->precision);
        fprintf(file, ",\"precision_reached\":%s", result->is_capped ? "false" : "true");
    }
    if (!comparison->against)
        return;
    put_text(file, ",\"comparison\":{\"against\":", comparison->against);
    put_real(file, ",\"difference\":", comparison->difference);
    put_real(file, ",\"std_error\":", comparison->std_error);
    put_real(file, ",\"exact_difference\":", comparison->exact_difference);
    put_real(file, ",\"better_rate\":", comparison->better_rate);
    put_real(file, ",\"worse_rate\":", comparison->worse_rate);
    fputc('}', file);
}

static void write_point(const struct results *results, const struct result *result) {
    FILE *file = results->json.file;
    fputs(results->has_points ? ",\n{" : "\n{", file);
    for (unsigned seat = 0; seat < results->kind->seats; seat++) {
        put_text(file, seat ? "," : "", results->kind->seat_names[seat]);
        put_text(file, ":", result->names[seat]);
    }
    fputs(",\"swept\":{", file);
    for (size_t i = 0; i < result->settings.count; i++) {
        put_text(file, i ? "," : "", result->settings.item[i].key);
        fprintf(file, ":%s", result->settings.item[i].spelled);
    }
    fprintf(file, "},\"seed\":%s,\"rules\":%s,\"players\":%s", result->seed, result->rules,
            result->players);
    if (result->kind->is_match)
        fprintf(file, ",\"match\":{\"players\":%u,\"shut_wins\":%s}", result->seats,
                result->shut_wins ? "true" : "false");
    fprintf(file, result->games ? ",\"games\":%" PRIu64 : ",\"games\":null", result->games);
    for (unsigned figure = 0; figure < FIGURES; figure++)
        if (*results->columns[figure].name) {
            fprintf(file, ",\"%s\"", results->columns[figure].name);
            put_real(file, ":", result->figures[figure]);
        }
    if (!isnan(result->figures[FIGURE_PAYOUT]))
        put_real(file, ",\"payout_std_error\":", result->payout_error);
    if (!isnan(result->published))
        put_real(file, ",\"published\":", result->published);
    put_text(file, ",\"checksum\":", result->games ? result->checksum.text : NULL);
    put_comparison(file, result);
    put_scores(file, result);
    put_learning(file, result);
    fputc('}', file);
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
                              struct extra_columns extra, json_t *described_config,
                              struct error *error) {
    struct results *results = NEW(struct results);
    *results = (struct results){.kind = kind,
                                .keys = swept_keys(described_config),
                                .folder = folder,
                                .tunes = extra.tuning,
                                .compares = json_object_get(described_config, "compare") != NULL};
    for (unsigned figure = 0; figure < (extra.payout ? FIGURES : FIGURE_PAYOUT); figure++)
        results->columns[figure] = result_column(kind, figure);
    if (!folder_begin_draft(folder, "summary.csv", &results->summary, error) ||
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

bool results_add(struct results *results, const struct result *result, struct error *error) {
    if (!results->has_points) {
        settings_free(&results->keys);
        results->keys = settings_copy(&result->settings);
        write_summary(results, &results->keys, NULL);
    }
    if (sweeps_seed(&results->keys))
        pools_add(&results->pools, result);
    write_summary(results, &result->settings, result);
    write_point(results, result);
    results->has_points = true;
    return draft_check(&results->summary, error) && draft_check(&results->json, error) &&
           (!results->compares || write_difference(results, result, error)) &&
           (!result->round_count || write_learning(results, result, error));
}

/* A file that this run has nothing for must not stay from an earlier one. */
static bool commit_or_remove(struct results *results, struct draft *draft, const char *name,
                             struct error *error) {
    return draft->file ? draft_commit(draft, error) : folder_remove(results->folder, name, error);
}

bool results_commit(struct results *results, struct error *error) {
    if (!results->has_points)
        write_summary(results, &results->keys, NULL);
    fputs("\n]\n}\n", results->json.file);
    if (!write_replicates(results, error))
        return false;
    /* A full disk must show before any file replaces its older self. */
    fflush(NULL);
    return draft_check(&results->summary, error) && draft_check(&results->json, error) &&
           (!results->differences.file || draft_check(&results->differences, error)) &&
           (!results->replicates.file || draft_check(&results->replicates, error)) &&
           folder_remove(results->folder, "*.svg", error) &&
           folder_remove(results->folder, "report.html", error) &&
           commit_or_remove(results, &results->learning, "learning.csv", error) &&
           commit_or_remove(results, &results->differences, "differences.csv", error) &&
           commit_or_remove(results, &results->replicates, "replicates.csv", error) &&
           draft_commit(&results->json, error) && draft_commit(&results->summary, error);
}

void results_destroy(struct results *results) {
    if (!results)
        return;
    draft_discard(&results->summary);
    draft_discard(&results->json);
    draft_discard(&results->learning);
    draft_discard(&results->differences);
    draft_discard(&results->replicates);
    pools_free(&results->pools);
    settings_free(&results->keys);
    free(results);
}
