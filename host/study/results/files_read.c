/* The points are stepped through one at a time, so that a million never have to be in memory. */
#include "study/results/files.h"

#include "base/json.h"
#include "base/memory.h"
#include "base/text.h"
#include "model/game/kinds.h"
#include "model/match/rules.h"
#include "study/results/columns.h"

#include <math.h>
#include <string.h>

struct cursor {
    bool with_scores;
    struct json_span rest;
    visit_result *visit;
    void *context;
    json_t *head;
    struct error *error;
};

#define DAMAGED "the file is damaged; run its config again to rewrite it"

/* Takes the next item of a list, after its opening bracket or a comma. Gives NaN if it is no
 * number. */
static double take_number(struct json_span *list) {
    return json_span_take_sign(list, '[') || json_span_take_sign(list, ',')
               ? json_span_number(json_span_take_value(list))
               : NAN;
}

static bool read_scores(struct result *result, const struct json_members *point) {
    struct json_span scores = json_members_find(point, "scores");
    struct json_span counts = json_members_find(point, "counts");
    struct json_span chances = json_members_find(point, "exact_chances");
    size_t capacity = 0;
    for (double score; (score = take_number(&scores)) >= 0;) {
        double games = result->games ? take_number(&counts) : 0;
        double chance = result->is_solved ? take_number(&chances) : 0;
        if (!(score < 0x1p64 && games >= 0 && games < 0x1p64 && chance >= 0))
            return false;
        RESERVE(result->scores, capacity, result->score_count + 1);
        result->scores[result->score_count++] =
            (struct score_result){(uint64_t)score, (uint64_t)games, chance};
    }
    return result->score_count && json_span_take_sign(&scores, ']');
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
    char *score = text_member(json_members_find(point, "rules"), "score");
    char *builtin = text_member(first, "builtin");
    int scoring = score ? text_find(score, SCORING_NAMES) : -1;
    result->scoring = scoring < 0 ? SCORE_SUM : (enum scoring)scoring;
    result->solved_for = scorecard_solved_by(&result->card, builtin);
    free(score);
    free(builtin);
}

/* Before release 0.4.0, a strategy took an optional one die unless its result says otherwise. Later
 * results always say. Solved and saved strategies have no such setting. */
static void complete_players(struct result *result) {
    if (!result->rules || !result->players || !strstr(result->rules, "\"optional\":true"))
        return;
    json_t *players = json_loads(result->players, 0, NULL);
    json_t *player;
    size_t seat;
    json_array_foreach(players, seat, player) {
        if (!json_object_get(player, "one_die") && !json_object_get(player, "builtin") &&
            !json_object_get(player, "policy"))
            json_object_set_new(player, "one_die", json_string(ONE_DIE_USE_NAMES[ONE_DIE_TAKEN]));
    }
    free(result->players);
    result->players = players ? json_compact(players) : NULL;
    json_decref(players);
}

static bool read_setup(struct result *result, const struct json_members *point) {
    const struct scorecard *card = &result->card;
    json_t *swept = load_member(point, "swept");
    json_t *match = load_member(point, "match");
    bool valid = json_is_object(swept) && starts_with(point, "rules", '{');
    for (unsigned seat = 0; seat < card->seats; seat++)
        valid &= (result->names[seat] =
                      json_span_text(json_members_find(point, card->seat_names[seat]))) != NULL;
    result->seats = card->is_match ? (unsigned)json_integer_value(json_object_get(match, "players"))
                                   : card->seats;
    result->settings = settings_from_json(swept);
    result->seed = json_span_compact(json_members_find(point, "seed"));
    result->rules = json_span_compact(json_members_find(point, "rules"));
    result->players = json_span_compact(json_members_find(point, "players"));
    complete_players(result);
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
    if (!json_span_take_members(&cursor->rest, &point))
        return false;
    result->is_solved = starts_with(&point, "exact_chances", '[');
    read_weights(result, &point);
    read_facts(result, &point);
    if (!read_setup(result, &point) || !columns_read_json(columns, RECORD_POINT, result, &point) ||
        !columns_read_json(columns, RECORD_LISTS, result, &point))
        return false;
    if (!read_comparison(columns, result, json_members_find(&point, "comparison")) ||
        !read_rounds(columns, result, json_members_find(&point, "learning")))
        return false;

    bool has_histogram = starts_with(&point, "scores", '[') &&
                         (!result->games || starts_with(&point, "counts", '['));
    bool needs_histogram = cursor->with_scores || !scorecard_has_score(&result->card);
    return has_histogram && (!needs_histogram || read_scores(result, &point));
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

static bool take_results(struct cursor *cursor, struct scorecard card, json_t *config) {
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
            cursor->visit(cursor->context, config, result);
        else
            error_set(cursor->error, STATUS_FAILURE, "at sweep point %zu " DAMAGED, index);
        result_destroy(result);
    }
    settings_free(&first);
    free(columns);
    return valid;
}

static bool take_points(struct cursor *cursor) {
    json_t *config = json_object_get(cursor->head, "config");
    const char *game = json_string_value(json_object_get(config, "game"));
    const struct game_kind *const *kind = GAME_KINDS;
    while (game && *kind && strcmp((*kind)->name, game) != 0)
        kind++;
    if (!file_check_format(cursor->head, "chips-results", RESULTS_FORMAT, cursor->error) || !game ||
        !*kind || !take(cursor, '['))
        return false;

    json_int_t players =
        json_integer_value(json_object_get(json_object_get(config, "match"), "most_players"));
    struct scorecard card =
        scorecard_of(*kind, players >= 2 && players <= MAX_SEATS ? (unsigned)players : 0);
    return take(cursor, ']') || (take_results(cursor, card, config) && take(cursor, ']'));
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

bool results_read(const char *path, bool with_scores, visit_result *visit, void *context,
                  struct error *error) {
    struct mapping file = fs_map(path);
    if (!file.data)
        return file_fail(error, "read", path);
    struct cursor cursor = {with_scores, {file.data, file.size}, visit,
                            context,     json_object(),          error};
    bool valid = take_file(&cursor);
    json_decref(cursor.head);
    fs_unmap(file);
    if (!valid && !error->message)
        error_set(error, STATUS_FAILURE, DAMAGED);
    if (!valid)
        error_prefix(error, "%s", path);
    return valid;
}
