#include "study/results/spread.h"

#include "engine/sim/counts.h"

#include <math.h>

static wide_t total_score(struct outcomes outcomes, const struct counts *counts) {
    wide_t total = 0;
    for (unsigned outcome = 0; outcome < outcomes.count; outcome++)
        total += counts->value[outcome] * outcome_score(outcomes, outcome);
    return total;
}

struct spread spread_of_scores(struct outcomes outcomes, const struct counts *counts,
                               uint64_t games) {
    struct spread spread = {(double)games, (double)total_score(outcomes, counts) / (double)games, 0,
                            0, (double)outcome_score(outcomes, outcomes.count - 1)};
    for (unsigned outcome = 0; outcome < outcomes.count; outcome++) {
        double distance = (double)outcome_score(outcomes, outcome) - spread.mean;
        spread.squares += (double)counts->value[outcome] * distance * distance;
    }
    return spread;
}

struct spread spread_of_pair(struct outcomes outcomes, const struct counts *counts,
                             const struct counts *against, const struct counts *pair,
                             uint64_t games) {
    wide_t own = total_score(outcomes, counts);
    wide_t other = total_score(outcomes, against);
    double sum = own >= other ? (double)(own - other) : -(double)(other - own);
    double mean = sum / (double)games;
    double top = (double)outcome_score(outcomes, outcomes.count - 1);
    return (struct spread){(double)games, mean, fmax(pair_squares(pair->value) - sum * mean, 0),
                           -top, top};
}

struct spread spread_of_rate(const struct measure *rate, struct outcomes outcomes,
                             const struct counts *counts, uint64_t games) {
    struct spread spread = {.games = (double)games, .most = 1};
    for (unsigned outcome = 0; outcome < counts->size; outcome++)
        spread.mean += (double)counts->value[outcome] *
                       measure_value(rate, NULL, outcome_score(outcomes, outcome)) / spread.games;
    for (unsigned outcome = 0; outcome < counts->size; outcome++) {
        double distance = measure_value(rate, NULL, outcome_score(outcomes, outcome)) - spread.mean;
        spread.squares += (double)counts->value[outcome] * distance * distance;
    }
    return spread;
}

double spread_error(struct spread spread) {
    return spread.games > 1 ? sqrt(spread.squares / (spread.games - 1) / spread.games) : NAN;
}

/* `room` is the distance from the mean to the furthest value on one side. */
static double margin_of(double variance, double games, double room) {
    double reach = fmax(room, 0);
    return NORMAL_95 * sqrt(variance + UNSEEN_GAMES * (reach / games) * (reach / games));
}

struct interval interval_95(double mean, double variance, double games, struct bounds bounds) {
    double room_below = mean - bounds.least;
    double below = margin_of(variance, games, room_below);
    double room_above = bounds.most - mean;
    double above = margin_of(variance, games, room_above);
    return (struct interval){below > room_below ? fmin(bounds.least, mean) : mean - below,
                             above > room_above ? fmax(bounds.most, mean) : mean + above};
}
