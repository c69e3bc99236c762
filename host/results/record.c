#include "results/record.h"

#include "base/digest.h"
#include "base/memory.h"
#include "base/text.h"
#include "policy/describe.h"

#include <math.h>

static const double NORMAL_95 = 1.959963984540054;

const char *const *record_name_fields(unsigned seats) {
    static const char *const ALONE[] = {"strategy", NULL}, *const DUEL[] = {"first", "second",
                                                                            NULL};
    return seats == 1 ? ALONE : DUEL;
}

const char *const *record_figure_fields(unsigned seats) {
    static const char *const ALONE[] = {"games",      "mean",       "std_error",
                                        "clear_rate", "exact_mean", "exact_clear_rate",
                                        "z",          "checksum",   NULL};
    static const char *const DUEL[] = {"games",
                                       "first_win_rate",
                                       "second_win_rate",
                                       "draw_rate",
                                       "exact_first_win_rate",
                                       "exact_second_win_rate",
                                       "exact_draw_rate",
                                       "checksum",
                                       NULL};
    return seats == 1 ? ALONE : DUEL;
}

static void set_number(json_t *record, const char *field, double number) {
    json_object_set_new(record, field, isfinite(number) ? json_real(number) : json_null());
}

static double rate_of(const struct counts *counts, uint64_t games, unsigned outcome) {
    return counts ? (double)counts->value[outcome] / (double)games : NAN;
}

static void add_score_figures(json_t *record, const struct game *game, uint64_t games,
                              const struct counts *counts, const struct exact *exact) {
    wide_t total = 0;
    for (unsigned outcome = 0; counts && outcome < game->outcomes; outcome++)
        total += counts->value[outcome] * game->scores[outcome];
    double n = (double)games, mean = counts ? (double)total / n : NAN, squares = 0;
    for (unsigned outcome = 0; counts && outcome < game->outcomes; outcome++) {
        double distance = (double)game->scores[outcome] - mean;
        squares += (double)counts->value[outcome] * distance * distance;
    }
    set_number(record, "mean", mean);
    set_number(record, "std_error", counts && games > 1 ? sqrt(squares / (n - 1) / n) : NAN);
    set_number(record, "clear_rate", rate_of(counts, games, 0));
    set_number(record, "exact_mean", exact ? exact->mean : NAN);
    set_number(record, "exact_clear_rate", exact ? exact->chances[0] : NAN);
    set_number(record, "z",
               exact && exact->deviation > 0 ? (mean - exact->mean) / exact->deviation * sqrt(n)
                                             : NAN);
}

static void add_duel_figures(json_t *record, uint64_t games, const struct counts *counts,
                             const struct exact *exact) {
    static const unsigned OUTCOMES[] = {FIRST_WINS, SECOND_WINS, DRAW};
    const char *const *fields = record_figure_fields(2) + 1;
    for (size_t i = 0; i < LENGTH(OUTCOMES); i++)
        set_number(record, *fields++, rate_of(counts, games, OUTCOMES[i]));
    for (size_t i = 0; i < LENGTH(OUTCOMES); i++)
        set_number(record, *fields++, exact ? exact->chances[OUTCOMES[i]] : NAN);
}

/* Only the scores that can occur are listed, or that did where that is not known. */
static void add_distribution(json_t *record, const struct game *game, const struct counts *counts,
                             const struct exact *exact) {
    json_t *scores = json_array(), *games = counts ? json_array() : NULL;
    json_t *chances = exact ? json_array() : NULL,
           *open = exact && game->rules.chips ? json_array() : NULL;
    struct bytes hashed = {0};
    for (unsigned outcome = 0; outcome < game->outcomes; outcome++) {
        wide_t count = counts ? counts->value[outcome] : 0;
        if (count) {
            bytes_put_number(&hashed, game->scores[outcome]);
            bytes_put_number(&hashed, count);
        } else if (!exact || exact->chances[outcome] == 0) {
            continue;
        }
        json_array_append_new(scores, json_integer((json_int_t)game->scores[outcome]));
        if (counts)
            json_array_append_new(games, json_integer((json_int_t)count));
        if (exact)
            json_array_append_new(chances, json_real(exact->chances[outcome]));
    }
    for (unsigned bit = 0; open && bit < game->bits; bit++)
        json_array_append_new(open, json_real(exact->set_at_end[bit]));
    struct digest_text checksum = digest_text(digest_of(hashed.data, hashed.size), 16);
    free(hashed.data);
    json_object_update_new(record,
                           json_pack("{ss? so so? so? so*}", "checksum",
                                     counts ? checksum.text : NULL, "scores", scores, "counts",
                                     games, "exact_chances", chances, "exact_open_at_end", open));
}

json_t *record_create(struct config *config, const struct point *point, const struct game *game,
                      const struct counts *counts, const struct exact *exact) {
    unsigned seats = game->kind->seats;
    json_t *record = json_object(), *players = json_array();
    for (unsigned seat = 0; record_name_fields(seats)[seat]; seat++) {
        json_object_set_new(record, record_name_fields(seats)[seat],
                            json_string(point->strategies[seat].name));
        json_array_append_new(players, describe_strategy(&point->strategies[seat]));
    }
    json_object_update_new(
        record,
        json_pack("{so so so so so}", "swept",
                  sweep_describe_values(&config->sweep, point->combination), "seed",
                  describe_seed(point->seed), "rules", describe_rules(&point->rules), "players",
                  players, "games", counts ? json_integer((json_int_t)point->games) : json_null()));
    if (seats == 1)
        add_score_figures(record, game, point->games, counts, exact);
    else
        add_duel_figures(record, point->games, counts, exact);
    if (seats == 1 && !isnan(point->strategies[0].published))
        set_number(record, "published", point->strategies[0].published);
    add_distribution(record, game, counts, exact);
    return record;
}

bool record_is_duel(const json_t *record) {
    return json_object_get(record, "first") != NULL;
}

double record_number(const json_t *record, const char *field) {
    const json_t *value = json_object_get(record, field);
    return json_is_number(value) ? json_number_value(value) : NAN;
}

double record_figure(const json_t *record, const char *field) {
    char exact[64];
    snprintf(exact, sizeof exact, "exact_%s", field);
    double figure = record_number(record, field);
    return isnan(figure) ? record_number(record, exact) : figure;
}

const char *record_headline_field(const json_t *record) {
    return record_is_duel(record) ? "first_win_rate" : "mean";
}

double record_margin(const json_t *record) {
    double rate = record_number(record, "first_win_rate");
    return NORMAL_95 * (isnan(rate) ? record_number(record, "std_error")
                                    : sqrt(rate * (1 - rate) / record_number(record, "games")));
}

char *record_name(const json_t *record) {
    const char *first = json_string_value(json_object_get(record, "first"));
    const char *second = json_string_value(json_object_get(record, "second"));
    return first && second ? text_format("%s v %s", first, second)
                           : value_text(json_object_get(record, "strategy"));
}

char *record_values_text(json_t *values) {
    char *text = text_copy("");
    const char *key;
    json_t *value;
    json_object_foreach(values, key, value) {
        char *value_as_text = value_text(value);
        text_append(&text, "%s%s=%s", *text ? " " : "", key, value_as_text);
        free(value_as_text);
    }
    return text;
}
