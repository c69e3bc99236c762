#include "results/result.h"
#include "results/spread.h"

#include "base/json.h"
#include "base/memory.h"
#include "base/text.h"
#include "policy/describe.h"

#include <math.h>
#include <string.h>

static void add_means(double *figures, const struct result_source *source) {
    const struct game *game = source->game;
    const struct counts *counts = source->counts;
    const struct exact *exact = source->exact;
    figures[FIGURE_EXACT_MEAN] = exact ? exact->mean : NAN;
    if (!counts)
        return;
    struct spread spread = spread_of_scores(game, counts, source->games);
    figures[FIGURE_MEAN] = spread.mean;
    figures[FIGURE_STD_ERROR] = spread_error(spread);
    if (exact && exact->deviation > 0)
        figures[FIGURE_Z] = (spread.mean - exact->mean) / exact->deviation * sqrt(spread.games);
}

/* The means of a weight by outcome. */
static void add_weighted(double *played, double *exact, const struct result_source *source,
                         const double *weights) {
    double sum = 0, expected = 0;
    for (unsigned outcome = 0; outcome < source->game->outcomes; outcome++) {
        if (weights[outcome] == 0)
            continue;
        sum += source->counts ? weights[outcome] * (double)source->counts->value[outcome] : 0;
        expected += source->exact ? weights[outcome] * source->exact->chances[outcome] : 0;
    }
    *played = source->counts ? sum / (double)source->games : NAN;
    *exact = source->exact ? expected : NAN;
}

static void add_figures(double *figures, const struct result_source *source) {
    const struct game *game = source->game;
    const struct game_kind *kind = game->kind;
    double *weights = NEW_ARRAY(double, game->outcomes);
    for (unsigned figure = 0; figure < FIGURES; figure++)
        figures[figure] = NAN;
    for (unsigned i = 0; i < kind->rate_count; i++) {
        if (kind->is_match && i >= game->rules.players && i < kind->seats)
            continue;
        for (unsigned outcome = 0; outcome < game->outcomes; outcome++)
            weights[outcome] = kind_rate_weight(kind, i, outcome);
        add_weighted(&figures[FIGURE_RATE + i], &figures[FIGURE_EXACT_RATE + i], source, weights);
    }
    if (kind->has_score)
        add_means(figures, source);
    if (kind->has_score && game->rules.payout.is_set) {
        for (unsigned outcome = 0; outcome < game->outcomes; outcome++)
            weights[outcome] = payoff_payout(game, 0, outcome);
        add_weighted(&figures[FIGURE_PAYOUT], &figures[FIGURE_EXACT_PAYOUT], source, weights);
    }
    free(weights);
}

static double payout_error(double mean, const struct result_source *source) {
    if (isnan(mean))
        return NAN;
    struct spread spread = {.games = (double)source->games};
    for (unsigned outcome = 0; outcome < source->game->outcomes; outcome++) {
        double distance = payoff_payout(source->game, 0, outcome) - mean;
        spread.squares += (double)source->counts->value[outcome] * distance * distance;
    }
    return spread_error(spread);
}

static void add_scores(struct result *result, const struct result_source *source) {
    struct bytes hashed = {0};
    size_t capacity = 0;
    for (unsigned outcome = 0; outcome < source->game->outcomes; outcome++) {
        struct score_result row = {source->game->scores[outcome],
                                   source->counts ? (uint64_t)source->counts->value[outcome] : 0,
                                   source->exact ? source->exact->chances[outcome] : 0};
        if (row.games) {
            bytes_put_number(&hashed, row.score);
            bytes_put_number(&hashed, row.games);
        } else if (row.exact_chance == 0) {
            continue;
        }
        RESERVE(result->scores, capacity, result->score_count + 1);
        result->scores[result->score_count++] = row;
    }
    if (source->counts)
        result->checksum = digest_text(digest_of(hashed.data, hashed.size), 16);
    free(hashed.data);
}

static char *spell(json_t *described) {
    char *text = json_compact(described);
    json_decref(described);
    return text;
}

struct result *result_create(const struct result_source *source) {
    const struct game_kind *kind = source->game->kind;
    struct result *result = NEW(struct result);
    json_t *players = json_array();
    result->seats = rules_seats(&source->game->rules);
    result->shut_wins = source->game->rules.shut_wins;
    for (unsigned seat = result->seats; seat < kind->seats; seat++)
        result->names[seat] = text_copy("");
    for (unsigned seat = 0; seat < result->seats; seat++) {
        result->names[seat] = text_copy(source->strategies[seat].name);
        json_array_append_new(players, describe_strategy(&source->strategies[seat]));
        if (source->policy_files[seat])
            result->policy_files[seat] = text_copy(source->policy_files[seat]);
    }
    result->kind = kind;
    result->settings = settings_copy(source->settings);
    result->seed = spell(describe_seed(source->seed));
    result->rules = spell(describe_rules(&source->game->rules));
    result->players = spell(players);
    result->games = source->counts ? source->games : 0;
    result->comparison = source->comparison;
    if (source->comparison.against)
        result->comparison.against = text_copy(source->comparison.against);
    result->precision = source->precision;
    result->is_capped = source->is_capped;
    result->is_solved = source->exact != NULL;
    result->published = !kind->has_score ? NAN : source->strategies->published;
    add_figures(result->figures, source);
    result->payout_error = payout_error(result->figures[FIGURE_PAYOUT], source);
    add_scores(result, source);
    result->open_count =
        source->exact && kind->has_chips && !kind->is_match ? source->game->bits : 0;
    for (size_t bit = 0; bit < result->open_count; bit++)
        result->open_at_end[bit] = source->exact->set_at_end[bit];
    result->weights = source->weights ? NEW_ARRAY(double, MAX_CHIP_VALUE + 1) : NULL;
    for (unsigned value = 0; source->weights && value <= MAX_CHIP_VALUE; value++)
        result->weights[value] =
            source->game->movable &
                    (source->game->at_most[value] ^ source->game->at_most[value - (value > 0)])
                ? (double)source->weights[value] / WEIGHT_UNIT
                : NAN;
    result->rounds = NEW_ARRAY(struct round_result, source->round_count);
    for (; result->round_count < source->round_count; result->round_count++)
        result->rounds[result->round_count] = source->rounds[result->round_count];
    return result;
}

struct result *result_share(const struct result *result) {
    struct result *shared = (struct result *)result;
    shared->sharers++;
    return shared;
}

void result_destroy(struct result *result) {
    if (!result || result->sharers--)
        return;
    for (unsigned seat = 0; seat < MAX_SEATS; seat++) {
        free(result->names[seat]);
        free(result->policy_files[seat]);
    }
    settings_free(&result->settings);
    free(result->comparison.against);
    free(result->seed);
    free(result->rules);
    free(result->players);
    free(result->scores);
    free(result->rounds);
    free(result->weights);
    free(result);
}

struct column result_column(const struct game_kind *kind, unsigned figure) {
    static const char *const OF_SCORES[FIGURES] = {[FIGURE_MEAN] = "mean",
                                                   [FIGURE_STD_ERROR] = "std_error",
                                                   [FIGURE_EXACT_MEAN] = "exact_mean",
                                                   [FIGURE_Z] = "z",
                                                   [FIGURE_PAYOUT] = "mean_payout",
                                                   [FIGURE_EXACT_PAYOUT] = "exact_mean_payout"};
    struct column column = {""};
    bool is_exact = figure >= FIGURE_EXACT_RATE;
    unsigned rate = figure - (is_exact ? FIGURE_EXACT_RATE : FIGURE_RATE);
    if (OF_SCORES[figure] && kind->has_score)
        snprintf(column.name, sizeof column.name, "%s", OF_SCORES[figure]);
    else if (rate < kind->rate_count)
        snprintf(column.name, sizeof column.name, "%s%s", is_exact ? "exact_" : "",
                 kind->rates[rate].name);
    return column;
}

double result_figure(const struct result *result, unsigned figure) {
    unsigned exact = figure == FIGURE_MEAN     ? FIGURE_EXACT_MEAN
                     : figure == FIGURE_PAYOUT ? FIGURE_EXACT_PAYOUT
                                               : figure - FIGURE_RATE + FIGURE_EXACT_RATE;
    return result->figures[result->games ? figure : exact];
}

double result_headline(const struct result *result) {
    return result_figure(result, !result->kind->has_score ? FIGURE_RATE : FIGURE_MEAN);
}

double result_rate_error(const struct result *result, unsigned rate) {
    double mean = result->figures[FIGURE_RATE + rate], squares = 0;
    for (const struct score_result *row = result->scores;
         row < result->scores + result->score_count; row++) {
        double distance = kind_rate_weight(result->kind, rate, (unsigned)row->score) - mean;
        squares += (double)row->games * distance * distance;
    }
    return result->games ? sqrt(squares) / (double)result->games : NAN;
}

double result_margin(const struct result *result) {
    return NORMAL_95 * (result->kind->has_score ? result->figures[FIGURE_STD_ERROR]
                                                : result_rate_error(result, 0));
}

double comparison_margin(const struct comparison *comparison) {
    return NORMAL_95 * comparison->std_error;
}

char *result_name(const struct result *result) {
    return names_against((const char *const *)result->names, result->seats);
}

char *names_against(const char *const *names, unsigned seats) {
    char *name = text_copy("");
    for (unsigned seat = 0, end = 1; seat < seats; seat = end++) {
        while (seats > 2 && end < seats && strcmp(names[seat], names[end]) == 0)
            end++;
        text_append(&name, "%s", seat ? " v " : "");
        if (end - seat > 1)
            text_append(&name, "%u x ", end - seat);
        text_append(&name, "%s", names[seat]);
    }
    return name;
}
