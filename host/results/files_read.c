/* The points are stepped through one at a time, so that a million never have to be in memory. */
#include "results/files.h"

#include "base/json.h"
#include "base/memory.h"
#include "base/text.h"
#include "game/kinds.h"
#include "match/rules.h"
#include "results/columns.h"

#include <math.h>
#include <string.h>

struct cursor {
    const char *start;
    struct json_span rest;
    visit_result *visit;
    void *context;
    json_t *head;
    struct error *error;
};

#define DAMAGED "the file is damaged; run its config again to rewrite it"

/* Clears `valid` unless the value is a whole number from 0 up. */
static uint64_t read_whole(const json_t *value, bool *valid) {
    *valid &= json_is_integer(value) && json_integer_value(value) >= 0;
    return (uint64_t)json_integer_value(value);
}

static double read_real(const json_t *value, bool *valid) {
    *valid &= json_is_number(value);
    return json_number_value(value);
}

/* `point` has the fields that hold the histogram. */
static bool read_scores(struct result *result, const json_t *point) {
    const json_t *scores = json_object_get(point, "scores"),
                 *counts = json_object_get(point, "counts");
    const json_t *chances = json_object_get(point, "exact_chances"),
                 *open = json_object_get(point, "exact_open_at_end");
    bool valid = json_is_array(scores) && json_array_size(open) <= LENGTH(result->open_at_end);
    result->unread_size = 0;
    result->score_count = json_array_size(scores);
    result->scores = NEW_ARRAY(struct score_result, result->score_count);
    for (size_t i = 0; i < result->score_count; i++) {
        result->scores[i].score = read_whole(json_array_get(scores, i), &valid);
        result->scores[i].games = result->games ? read_whole(json_array_get(counts, i), &valid) : 0;
        result->scores[i].exact_chance =
            result->is_solved ? read_real(json_array_get(chances, i), &valid) : 0;
    }
    for (size_t bit = 0; valid && bit < json_array_size(open); bit++)
        result->open_at_end[result->open_count++] = read_real(json_array_get(open, bit), &valid);
    return valid;
}

static bool parse_scores(struct result *result, const char *point) {
    json_t *json = json_span_load((struct json_span){point, result->unread_size});
    bool valid = read_scores(result, json);
    json_decref(json);
    return valid;
}

static json_t *load_member(const struct json_members *point, const char *name) {
    struct json_span value = json_members_find(point, name);
    return value.size ? json_span_load(value) : NULL;
}

static bool starts_with(const struct json_members *point, const char *name, char sign) {
    return *json_members_find(point, name).at == sign;
}

static void read_weights(struct result *result, const struct json_members *point) {
    json_t *weights = load_member(point, "weights");
    result->weights = weights ? NEW_ARRAY(double, MAX_CHIP_VALUE + 1) : NULL;
    for (unsigned value = 0; weights && value <= MAX_CHIP_VALUE; value++) {
        char key[8];
        snprintf(key, sizeof key, "%u", value);
        result->weights[value] = json_field_number(weights, key);
    }
    json_decref(weights);
}

static bool read_rounds(const struct columns *columns, struct result *result,
                        struct json_span rounds) {
    struct json_members round;
    size_t capacity = 0;
    bool valid = !rounds.size || json_span_take_sign(&rounds, '[');
    for (bool more = rounds.size; valid && more; more = json_span_take_sign(&rounds, ',')) {
        RESERVE(result->rounds, capacity, result->round_count + 1);
        valid = json_span_take_members(&rounds, &round) &&
                columns_read_json(columns, RECORD_ROUND, &result->rounds[result->round_count++],
                                  &round);
    }
    return valid;
}

/* Returns a text that an object holds, or NULL. The caller frees it. */
static char *text_member(struct json_span object, const char *name) {
    struct json_members members;
    return json_span_take_members(&object, &members)
               ? json_span_text(json_members_find(&members, name))
               : NULL;
}

static void read_facts(struct result *result, const struct json_members *point) {
    struct json_span first = json_members_find(point, "players");
    json_span_take_sign(&first, '[');
    char *score = text_member(json_members_find(point, "rules"), "score"),
         *builtin = text_member(first, "builtin");
    int scoring = score ? text_find(score, SCORING_NAMES) : -1;
    result->scoring = scoring < 0 ? SCORE_SUM : (enum scoring)scoring;
    result->solved_for = scorecard_solved_by(&result->card, builtin);
    free(score);
    free(builtin);
}

static bool read_setup(struct result *result, const struct json_members *point) {
    const struct scorecard *card = &result->card;
    json_t *swept = load_member(point, "swept"), *match = load_member(point, "match");
    bool valid = json_is_object(swept) && starts_with(point, "rules", '{');
    for (unsigned seat = 0; seat < card->seats; seat++)
        valid &= (result->names[seat] =
                      json_span_text(json_members_find(point, card->seat_names[seat]))) != NULL;
    result->seats = card->is_match ? (unsigned)read_whole(json_object_get(match, "players"), &valid)
                                   : card->seats;
    result->settings = settings_from_json(swept);
    result->seed = json_span_compact(json_members_find(point, "seed"));
    result->rules = json_span_compact(json_members_find(point, "rules"));
    result->players = json_span_compact(json_members_find(point, "players"));
    result->match = match ? json_compact(match) : NULL;
    result->match_rounds = match_described_rounds(match);
    json_decref(swept);
    json_decref(match);
    return valid && result->seed && result->rules && result->players &&
           result->seats > card->is_match && result->seats <= card->seats;
}

static bool read_comparison(const struct columns *columns, struct result *result,
                            struct json_span comparison) {
    struct json_members members;
    return !comparison.size || (json_span_take_members(&comparison, &members) &&
                                columns_read_json(columns, RECORD_COMPARISON, result, &members));
}

/* A game that is judged by its rates has a short histogram, and its intervals need that. */
static bool take_point(struct cursor *cursor, const struct columns *columns,
                       struct result *result) {
    struct json_members point;
    const char *start = cursor->rest.at;
    if (!json_span_take_members(&cursor->rest, &point))
        return false;
    result->unread_at = (size_t)(start - cursor->start);
    result->unread_size = (size_t)(cursor->rest.at - start);
    result->is_solved = starts_with(&point, "exact_chances", '[');
    read_weights(result, &point);
    read_facts(result, &point);
    return read_setup(result, &point) && columns_read_json(columns, RECORD_POINT, result, &point) &&
           read_comparison(columns, result, json_members_find(&point, "comparison")) &&
           read_rounds(columns, result, json_members_find(&point, "learning")) &&
           starts_with(&point, "scores", '[') &&
           (!result->games || starts_with(&point, "counts", '[')) &&
           (scorecard_has_score(&result->card) || parse_scores(result, start));
}

static bool have_same_keys(const struct settings *a, const struct settings *b) {
    bool same = a->count == b->count;
    for (size_t i = 0; same && i < a->count; i++)
        same = strcmp(a->item[i].key, b->item[i].key) == 0;
    return same;
}

static bool take(struct cursor *cursor, char wanted) {
    return json_span_take_sign(&cursor->rest, wanted);
}

static json_t *take_value(struct cursor *cursor) {
    return json_span_load(json_span_take_value(&cursor->rest));
}

static bool take_results(struct cursor *cursor, struct scorecard card,
                         const struct results_head *head) {
    struct columns *columns = columns_create(&card, ~0U);
    struct settings first = {0};
    bool valid = true;
    for (size_t index = 0; valid && (!index || take(cursor, ',')); index++) {
        struct result *result = NEW(struct result);
        result->card = card;
        valid = take_point(cursor, columns, result) &&
                (!index || have_same_keys(&first, &result->settings));
        if (!index)
            first = settings_copy(&result->settings);
        if (valid)
            cursor->visit(cursor->context, head, result);
        else
            error_set(cursor->error, STATUS_FAILURE, "at point %zu " DAMAGED, index);
        result_destroy(result);
    }
    settings_free(&first);
    free(columns);
    return valid;
}

static bool take_points(struct cursor *cursor) {
    const json_t *config = json_object_get(cursor->head, "config");
    const char *game = json_string_value(json_object_get(config, "game"));
    const struct game_kind *const *kind = GAME_KINDS;
    while (game && *kind && strcmp((*kind)->name, game) != 0)
        kind++;
    if (!file_check_format(cursor->head, "chips-results", RESULTS_FORMAT, cursor->error) || !game ||
        !*kind || !take(cursor, '['))
        return false;
    json_int_t players =
        json_integer_value(json_object_get(json_object_get(config, "match"), "most_players"));
    struct results_head head = {
        json_text(json_object_get(config, "name")),
        settings_from_json(json_object_get(json_object_get(config, "sweep"), "zip"))};
    bool valid =
        take(cursor, ']') ||
        (take_results(
             cursor,
             scorecard_of(*kind, players >= 2 && players <= MAX_SEATS ? (unsigned)players : 0),
             &head) &&
         take(cursor, ']'));
    settings_free(&head.zipped);
    free(head.name);
    return valid;
}

static bool take_file(struct cursor *cursor) {
    bool valid = take(cursor, '{'), has_points = false;
    for (bool more = valid; more; more = valid && take(cursor, ',')) {
        json_t *key = take_value(cursor);
        valid = json_is_string(key) && take(cursor, ':');
        if (valid && strcmp(json_string_value(key), "points") == 0)
            valid = has_points = !has_points && take_points(cursor);
        else if (valid)
            valid =
                json_object_set_new(cursor->head, json_string_value(key), take_value(cursor)) == 0;
        json_decref(key);
    }
    return valid && has_points && take(cursor, '}');
}

bool results_read(const char *path, visit_result *visit, void *context, struct error *error) {
    struct mapping file = fs_map(path);
    if (!file.data)
        return file_fail(error, "read", path);
    struct cursor cursor = {file.data, {file.data, file.size}, visit,
                            context,   json_object(),          error};
    bool valid = take_file(&cursor);
    json_decref(cursor.head);
    fs_unmap(file);
    if (!valid && !error->message)
        error_set(error, STATUS_FAILURE, DAMAGED);
    if (!valid)
        error_prefix(error, "%s", path);
    return valid;
}

bool results_read_scores(const char *path, struct result *result, struct error *error) {
    if (!result->unread_size)
        return true;
    char *point = NEW_ARRAY(char, result->unread_size);
    int file = fs_open(path, FS_READ);
    bool valid = file >= 0 && fs_read_at(file, point, result->unread_size, result->unread_at) &&
                 parse_scores(result, point);
    fs_close(file);
    free(point);
    return valid || FAIL(error, STATUS_FAILURE, "%s: " DAMAGED, path);
}
