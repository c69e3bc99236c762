#include "results/summarize.h"

#include "base/json.h"
#include "base/memory.h"
#include "base/text.h"
#include "policy/describe.h"

#include <math.h>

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
