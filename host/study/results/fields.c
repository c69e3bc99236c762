#include "study/results/fields.h"

#include "base/json.h"
#include "base/memory.h"
#include "base/text.h"
#include "model/policy/describe.h"

#include <math.h>
#include <stddef.h>

static double z_score(const struct result *result, const struct result_source *source) {
    const struct exact *exact = source->own.exact;
    return scorecard_has_score(&result->card) && exact && exact->deviation > 0
               ? (result->figures->played - exact->mean) / exact->deviation *
                     sqrt((double)result->games)
               : NAN;
}

static double published(const struct result *result, const struct result_source *source) {
    return scorecard_has_score(&result->card) ? source->own.strategies->published : NAN;
}

static double mean_rolls(const struct result *result, const struct result_source *source) {
    return result->open_count || (result->match && result->is_solved)
               ? source->own.exact->mean_rolls
               : NAN;
}

static double precision(const struct result *result, const struct result_source *source) {
    (void)result;
    return source->precision > 0 ? source->precision : NAN;
}

static double precision_reached(const struct result *result, const struct result_source *source) {
    return isnan(result->precision) ? NAN : (double)!source->lacks_precision;
}

static struct spread paired(const struct result_source *source) {
    return source->pair ? spread_of_pair(game_outcomes(source->game), source->own.counts,
                                         source->against.counts, source->pair, source->games)
                        : (struct spread){.mean = NAN};
}

static double difference(const struct result *result, const struct result_source *source) {
    (void)result;
    return paired(source).mean;
}

static double difference_error(const struct result *result, const struct result_source *source) {
    (void)result;
    return spread_error(paired(source));
}

static double exact_difference(const struct result *result, const struct result_source *source) {
    return source->against.exact ? result->figures->exact - source->against.exact->mean : NAN;
}

static double better_rate(const struct result *result, const struct result_source *source) {
    return source->pair ? (double)source->pair->value[PAIR_BETTER] / (double)result->games : NAN;
}

static double worse_rate(const struct result *result, const struct result_source *source) {
    return source->pair ? (double)source->pair->value[PAIR_WORSE] / (double)result->games : NAN;
}

#define AT(member) .offset = offsetof(struct result, member)

static const struct field POINT_FIELDS[] = {
    {"games", FIELD_GAMES, AT(games)},
    {.type = FIELD_MEASURES},
    {"z", FIELD_REAL, AT(z), .extra = EXTRA_SCORE, .compute = z_score},
    {.type = FIELD_OPTIONAL_MEASURES},
    {"published", FIELD_REAL, AT(published), JSON_ONLY | SPARSE, .compute = published},
    {"checksum", FIELD_TEXT, AT(checksum)},
    {"precision", FIELD_REAL, AT(precision), JSON_ONLY | SPARSE, .compute = precision},
    {"precision_reached", FIELD_BOOLEAN, AT(precision_reached), JSON_ONLY | SPARSE,
     .compute = precision_reached},
    {.type = FIELD_MEASURE_INTERVALS},
    {"exact_mean_rolls", FIELD_REAL, AT(exact_mean_rolls), JSON_ONLY, EXTRA_ROLLS, mean_rolls},
    {"rank_by", FIELD_TEXT, AT(rank_by), .flags = JSON_ONLY | SPARSE},
};

static const struct field COMPARISON_FIELDS[] = {
    {"against", FIELD_TEXT, AT(comparison.against)},
    {"games", FIELD_GAMES, AT(games), CSV_ONLY},
    {"difference", FIELD_REAL, AT(comparison.difference.played), .compute = difference},
    {"std_error", FIELD_REAL, AT(comparison.difference.std_error), .compute = difference_error},
    {"exact_difference", FIELD_REAL, AT(comparison.difference.exact), .compute = exact_difference},
    {"better_rate", FIELD_REAL, AT(comparison.better_rate), .compute = better_rate},
    {"worse_rate", FIELD_REAL, AT(comparison.worse_rate), .compute = worse_rate},
    {"interval", FIELD_INTERVAL, AT(comparison.difference), .flags = JSON_ONLY},
};

#define IN_ROUND(member) .offset = offsetof(struct round_result, member)

/* The mean and the lead are listed twice, because results.json and learning.csv have them in
 * different places. */
static const struct field ROUND_FIELDS[] = {
    {"round", FIELD_WHOLE, IN_ROUND(round)},
    {"training_games", FIELD_WHOLE, IN_ROUND(training_games)},
    {"mean", FIELD_REAL, IN_ROUND(mean), JSON_ONLY | SPARSE},
    {"lead_over_fewest", FIELD_REAL, IN_ROUND(lead), JSON_ONLY | SPARSE},
    {"decisions_changed", FIELD_WHOLE, IN_ROUND(decisions_changed), SPARSE},
    {"exact_mean", FIELD_REAL, IN_ROUND(exact_mean)},
    {"optimal_mean", FIELD_REAL, IN_ROUND(optimal_mean), JSON_ONLY},
    {"gap_to_optimal", FIELD_REAL, IN_ROUND(gap_to_optimal)},
    {"mean", FIELD_REAL, IN_ROUND(mean), CSV_ONLY, EXTRA_LEAD},
    {"lead_over_fewest", FIELD_REAL, IN_ROUND(lead), CSV_ONLY, EXTRA_LEAD},
};

#define LIST(member, length)                                                                       \
    FIELD_LIST, AT(member), JSON_ONLY | SPARSE, .length_offset = offsetof(struct result, length),  \
                                                .most = LENGTH(((struct result *)0)->member)

static const struct field LIST_FIELDS[] = {
    {"exact_open_at_end", LIST(open_at_end, open_count)},
    {"exact_seat_means", LIST(seat_means, seats_solved)},
    {"exact_seat_clear_rates", LIST(seat_clear_rates, seats_solved)},
};

const struct field_table FIELD_TABLES[RECORD_KINDS] = {
    {POINT_FIELDS, LENGTH(POINT_FIELDS)},
    {COMPARISON_FIELDS, LENGTH(COMPARISON_FIELDS)},
    {ROUND_FIELDS, LENGTH(ROUND_FIELDS)},
    {LIST_FIELDS, LENGTH(LIST_FIELDS)}};

unsigned fields_extras(const struct scorecard *card, const struct rules *rules,
                       const struct match_rules *match, const struct lineup *lineup) {
    const struct learning *learning = lineup_learning(lineup);
    unsigned extras = (scorecard_has_score(card) ? EXTRA_SCORE : 0) |
                      (rules->dice.count ? EXTRA_ROLLS : 0) |
                      (learning && learning->kind->reports_lead ? EXTRA_LEAD : 0);
    for (unsigned i = 0; i < card->count; i++)
        if (card->measures[i]->is_optional &&
            (card->is_match ? match_is_tournament(match)
                            : measure_applies(card->measures[i], rules, card->seats)))
            extras |= (unsigned)EXTRA_MEASURE << i;
    return extras;
}

void fields_compute(struct result *result, const struct result_source *source) {
    for (enum record_kind kind = RECORD_POINT; kind <= RECORD_COMPARISON; kind++)
        for (size_t i = 0; i < FIELD_TABLES[kind].count; i++) {
            const struct field *field = &FIELD_TABLES[kind].item[i];
            if (field->compute)
                *(double *)((char *)result + field->offset) = field->compute(result, source);
        }
}

static void add_scores(struct result *result, const struct result_source *source) {
    struct outcomes outcomes = match_outcomes(&source->match, source->game);
    struct bytes hashed = {0};
    size_t capacity = 0;
    for (unsigned outcome = 0; outcome < outcomes.count; outcome++) {
        struct score_result row = {outcome_score(outcomes, outcome),
                                   source->own.counts ? (uint64_t)source->own.counts->value[outcome]
                                                      : 0,
                                   result->is_solved ? source->own.exact->chances[outcome] : 0};
        if (row.games) {
            bytes_put_number(&hashed, row.score);
            bytes_put_number(&hashed, row.games);
        } else if (row.exact_chance == 0) {
            continue;
        }
        RESERVE(result->scores, capacity, result->score_count + 1);
        result->scores[result->score_count++] = row;
    }
    if (source->own.counts)
        result->checksum = text_copy(digest_text(digest_of(hashed.data, hashed.size), 16).text);
    free(hashed.data);
}

/* Scores are summed as integers, so no rounding error builds up however many games there are. */
static struct figure score_figure(const struct result_source *source) {
    struct figure figure = {NAN, NAN, .exact = source->own.exact ? source->own.exact->mean : NAN};
    if (source->own.counts) {
        struct spread spread =
            spread_of_scores(game_outcomes(source->game), source->own.counts, source->games);
        figure.played = spread.mean;
        figure.std_error = spread_error(spread);
    }
    return figure;
}

/* The histogram that is kept of a match is of its winners alone, whatever the round. */
static void merge_rounds(struct result *result) {
    struct score_result sets[WINNER_BITS + 1] = {0};
    for (size_t i = 0; i < result->score_count; i++) {
        sets[result->scores[i].score & WINNER_BITS].games += result->scores[i].games;
        sets[result->scores[i].score & WINNER_BITS].exact_chance += result->scores[i].exact_chance;
    }
    result->score_count = 0;
    for (unsigned winners = 0; winners < LENGTH(sets); winners++)
        if (sets[winners].games || sets[winners].exact_chance > 0)
            result->scores[result->score_count++] =
                (struct score_result){winners, sets[winners].games, sets[winners].exact_chance};
}

static void add_figures(struct result *result, const struct result_source *source) {
    const struct rules *rules = &source->game->rules;
    struct bounds bounds[MAX_MEASURES] = {0};
    for (unsigned i = 0; i < result->card.count; i++) {
        const struct measure *measure = result->card.measures[i];
        bounds[i] = measure_bounds(measure, rules);
        result->figures[i] = !measure_applies(measure, rules, result->seats)
                                 ? (struct figure){NAN, NAN, .exact = NAN}
                             : measure_is_score(measure) ? score_figure(source)
                                                         : result_figure_of(result, measure, rules);
    }
    if (result->match)
        merge_rounds(result);
    result_complete(result, bounds);
}

/* Returns the JSON as compact text, or NULL for NULL. Takes over the reference. */
static char *spell(json_t *described) {
    char *text = described ? json_compact(described) : NULL;
    json_decref(described);
    return text;
}

static void add_setup(struct result *result, const struct result_source *source) {
    json_t *players = json_array();
    result->card = *source->card;
    result->seats = match_seats(&source->match, &source->game->rules);
    for (unsigned seat = result->seats; seat < result->card.seats; seat++)
        result->names[seat] = text_copy("");
    for (unsigned seat = 0; seat < result->seats; seat++) {
        result->names[seat] = text_copy(source->own.strategies[seat].name);
        json_array_append_new(players, describe_player(&source->own.strategies[seat],
                                                       source->game->rules.one_die.optional));
        if (source->policy_files[seat])
            result->policy_files[seat] = text_copy(source->policy_files[seat]);
    }

    result->scoring = source->game->rules.scoring;
    result->solved_for = scorecard_solved_by(&result->card, source->own.strategies->builtin);
    result->settings = settings_copy(source->settings);
    result->seed = spell(describe_seed(source->seed));
    result->rules = spell(describe_rules(&source->game->rules));
    result->players = spell(players);

    json_t *match = match_describe(&source->match);
    result->match_rounds = match_described_rounds(match);
    result->match = spell(match);
    result->rank_by = source->rank_by ? text_copy(source->rank_by) : NULL;
    if (source->against.strategies)
        result->comparison.against = text_copy(source->against.strategies->name);
}

static void add_training(struct result *result, const struct result_source *source) {
    const struct game *game = source->game;
    result->weights = source->weights ? NEW_ARRAY(double, MAX_CHIP_VALUE + 1) : NULL;
    for (unsigned value = 0; source->weights && value <= MAX_CHIP_VALUE; value++) {
        position_t chips = game->at_most[value] ^ game->at_most[value - (value > 0)];
        result->weights[value] =
            game->movable & chips ? (double)source->weights[value] / (double)WEIGHT_UNIT : NAN;
    }
    result->round_count = source->round_count;
    result->rounds = source->round_count ? COPY_ARRAY(source->rounds, source->round_count) : NULL;
}

struct result *summarize(const struct result_source *source) {
    const struct exact *exact = source->own.exact;
    struct result *result = NEW(struct result);
    result->games = source->games;
    result->is_solved = exact && exact->chances;
    add_setup(result, source);
    add_scores(result, source);
    add_figures(result, source);
    result->open_count =
        exact && source->game->kind->has_chips && !result->match ? source->game->bits : 0;
    for (size_t bit = 0; bit < result->open_count; bit++)
        result->open_at_end[bit] = exact->set_at_end[bit];
    result->seats_solved = exact && result->match ? result->seats : 0;
    for (unsigned seat = 0; seat < result->seats_solved; seat++) {
        result->seat_means[seat] = exact->seat_means[seat];
        result->seat_clear_rates[seat] = exact->seat_clear_rates[seat];
    }
    add_training(result, source);
    fields_compute(result, source);
    return result;
}
