#include "study/results/result.h"

#include "base/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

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
    free(result->match);
    free(result->rank_by);
    free(result->checksum);
    free(result->scores);
    free(result->rounds);
    free(result->weights);
    free(result);
}

bool result_has_long_scores(const struct result *result) {
    return result->score_count && result->scores[result->score_count - 1].score > MOST_PLAIN_SCORE;
}

double score_bar(uint64_t score, bool by_length) {
    return by_length ? ceil(log10((double)score + 1)) : (double)score;
}

struct figure result_figure_of(const struct result *result, const struct measure *measure,
                               const struct rules *rules) {
    struct spread spread = {.games = (double)result->games};
    double sum = 0;
    double expected = 0;
    for (size_t i = 0; i < result->score_count; i++) {
        double value = measure_value(measure, rules, result->scores[i].score);
        sum += value * (double)result->scores[i].games;
        expected += value * result->scores[i].exact_chance;
    }

    spread.mean = result->games ? sum / spread.games : NAN;
    for (size_t i = 0; i < result->score_count; i++) {
        double distance = measure_value(measure, rules, result->scores[i].score) - spread.mean;
        spread.squares += (double)result->scores[i].games * distance * distance;
    }
    return (struct figure){spread.mean, spread_error(spread),
                           .exact = result->is_solved ? expected : NAN};
}

/* The rates of a game that has a score count games, so they need no histogram. */
static double rate_error(const struct result *result, unsigned measure) {
    double rate = result->figures[measure].played;
    double games = (double)result->games;
    return scorecard_has_score(&result->card)
               ? spread_error((struct spread){games, .squares = games * rate * (1 - rate)})
               : result_figure_of(result, result->card.measures[measure], NULL).std_error;
}

void result_complete(struct result *result, const struct bounds *bounds) {
    for (unsigned i = 0; i < result->card.count; i++) {
        const struct measure *measure = result->card.measures[i];
        if (measure->is_derived)
            result->figures[i] = result_figure_of(result, measure, NULL);
        else if (measure_is_rate(measure))
            result->figures[i].std_error = rate_error(result, i);
        result->figures[i].bounds = bounds[i];
    }
    if (result->card.is_match) /* The last measure is bounded by the match, and not by the rules. */
        result->figures[result->card.count - 1].bounds = result->match_rounds;
    double span = bounds->most - bounds->least;
    result->comparison.difference.bounds = (struct bounds){-span, span};
}

unsigned result_learners(const struct result *result) {
    if (!result->round_count || result->seats == 1)
        return result->round_count > 0;
    json_t *players = json_loads(result->players, 0, NULL);
    unsigned seats = 0;
    for (unsigned seat = 0; seat < result->seats; seat++) {
        const json_t *player = json_array_get(players, seat);
        if (json_object_get(player, "learn") || json_object_get(player, "tune"))
            seats |= 1U << seat;
    }
    json_decref(players);
    return seats;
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
