#include "results/fields.h"

#include "base/memory.h"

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
                      (card->kind->has_chips ? EXTRA_ROLLS : 0) |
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
