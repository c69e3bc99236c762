/* Jansson parses each value. Only the outer object and the list of points are stepped through here,
 * so that a million points never have to be in memory together. */
#include "results/files.h"

#include "base/json.h"
#include "base/memory.h"
#include "game/kinds.h"
#include "results/columns.h"

#include <ctype.h>
#include <fcntl.h>
#include <math.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

struct cursor {
    const char *at;
    const char *end;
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

static bool read_scores(struct result *result, const json_t *point) {
    const json_t *scores = json_object_get(point, "scores"),
                 *counts = json_object_get(point, "counts");
    const json_t *chances = json_object_get(point, "exact_chances"),
                 *open = json_object_get(point, "exact_open_at_end");
    bool valid = json_is_array(scores) && json_array_size(open) <= LENGTH(result->open_at_end);
    result->is_solved = json_is_array(chances);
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

static void read_weights(struct result *result, const json_t *weights) {
    result->weights = weights ? NEW_ARRAY(double, MAX_CHIP_VALUE + 1) : NULL;
    for (unsigned value = 0; weights && value <= MAX_CHIP_VALUE; value++) {
        char key[8];
        snprintf(key, sizeof key, "%u", value);
        result->weights[value] = json_field_number(weights, key);
    }
}

static bool read_rounds(const struct columns *columns, struct result *result,
                        const json_t *rounds) {
    bool valid = true;
    result->round_count = json_array_size(rounds);
    result->rounds = NEW_ARRAY(struct round_result, result->round_count);
    for (size_t i = 0; i < result->round_count; i++)
        valid &=
            columns_read_json(columns, RECORD_ROUND, &result->rounds[i], json_array_get(rounds, i));
    return valid;
}

static bool read_setup(struct result *result, json_t *point) {
    json_t *swept, *seed, *rules, *players, *match = json_object_get(point, "match");
    if (json_unpack(point, "{so so so so}", "swept", &swept, "seed", &seed, "rules", &rules,
                    "players", &players) != 0)
        return false;
    const struct scorecard *card = &result->card;
    bool valid = json_is_object(swept) && json_is_object(rules);
    for (unsigned seat = 0; seat < card->seats; seat++) {
        const json_t *name = json_object_get(point, card->seat_names[seat]);
        valid &= json_is_string(name);
        result->names[seat] = json_text(name);
    }
    result->seats = card->is_match ? (unsigned)read_whole(json_object_get(match, "players"), &valid)
                                   : card->seats;
    result->settings = settings_from_json(swept);
    result->seed = json_compact(seed);
    result->rules = json_compact(rules);
    result->players = json_compact(players);
    result->match = match ? json_compact(match) : NULL;
    return valid && result->seats > card->is_match && result->seats <= card->seats;
}

static bool read_point(const struct columns *columns, struct result *result, json_t *point) {
    const json_t *comparison = json_object_get(point, "comparison");
    read_weights(result, json_object_get(point, "weights"));
    bool valid =
        read_setup(result, point) && columns_read_json(columns, RECORD_POINT, result, point) &&
        (!comparison || columns_read_json(columns, RECORD_COMPARISON, result, comparison)) &&
        read_scores(result, point) &&
        read_rounds(columns, result, json_object_get(point, "learning"));
    result_set_rate_errors(result);
    return valid;
}

static bool have_same_keys(const struct settings *a, const struct settings *b) {
    bool same = a->count == b->count;
    for (size_t i = 0; same && i < a->count; i++)
        same = strcmp(a->item[i].key, b->item[i].key) == 0;
    return same;
}

static bool take(struct cursor *cursor, char wanted) {
    while (cursor->at < cursor->end && isspace((unsigned char)*cursor->at))
        cursor->at++;
    bool found = cursor->at < cursor->end && *cursor->at == wanted;
    cursor->at += found;
    return found;
}

static json_t *take_value(struct cursor *cursor) {
    json_error_t cause;
    json_t *value = json_loadb(cursor->at, (size_t)(cursor->end - cursor->at),
                               JSON_DECODE_ANY | JSON_DISABLE_EOF_CHECK, &cause);
    cursor->at += value ? cause.position : 0;
    return value;
}

static bool take_results(struct cursor *cursor, struct scorecard card,
                         const struct results_head *head) {
    struct columns *columns = columns_create(&card, ~0U);
    struct settings first = {0};
    bool valid = true;
    for (size_t index = 0; valid && (!index || take(cursor, ',')); index++) {
        json_t *point = take_value(cursor);
        struct result *result = NEW(struct result);
        result->card = card;
        valid = read_point(columns, result, point) &&
                (!index || have_same_keys(&first, &result->settings));
        if (!index)
            first = settings_copy(&result->settings);
        if (valid)
            cursor->visit(cursor->context, head, result);
        else
            error_set(cursor->error, STATUS_FAILURE, "at point %zu " DAMAGED, index);
        result_destroy(result);
        json_decref(point);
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
    struct stat status;
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return file_fail(error, "read", path);
    size_t size = fstat(file, &status) == 0 ? (size_t)status.st_size : 0;
    char *text = mmap(NULL, size, PROT_READ, MAP_PRIVATE, file, 0);
    close(file);
    bool valid = text != MAP_FAILED;
    if (valid) {
        struct cursor cursor = {text, text + size, visit, context, json_object(), error};
        valid = take_file(&cursor);
        json_decref(cursor.head);
        munmap(text, size);
    }
    if (!valid && !error->message)
        error_set(error, STATUS_FAILURE, DAMAGED);
    if (!valid)
        error_prefix(error, "%s", path);
    return valid;
}
