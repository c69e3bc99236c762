#include "results/spread.h"

#include "sim/pairs.h"

#include <math.h>

static wide_t total_score(const struct game *game, const struct counts *counts) {
    wide_t total = 0;
    for (unsigned outcome = 0; outcome < game->outcomes; outcome++)
        total += counts->value[outcome] * game->scores[outcome];
    return total;
}

struct spread spread_of_scores(const struct game *game, const struct counts *counts,
                               uint64_t games) {
    struct spread spread = {(double)games, (double)total_score(game, counts) / (double)games, 0, 0,
                            (double)game->scores[game->outcomes - 1]};
    for (unsigned outcome = 0; outcome < game->outcomes; outcome++) {
        double distance = (double)game->scores[outcome] - spread.mean;
        spread.squares += (double)counts->value[outcome] * distance * distance;
    }
    return spread;
}

struct spread spread_of_pair(const struct game *game, const struct counts *counts,
                             const struct counts *against, const struct counts *pair,
                             uint64_t games) {
    wide_t own = total_score(game, counts), other = total_score(game, against);
    double sum = own >= other ? (double)(own - other) : -(double)(other - own),
           mean = sum / (double)games;
    double top = (double)game->scores[game->outcomes - 1];
    return (struct spread){(double)games, mean, fmax(pair_squares(pair->value) - sum * mean, 0),
                           -top, top};
}

struct spread spread_of_rate(const struct game_kind *kind, unsigned rate,
                             const struct counts *counts, uint64_t games) {
    struct spread spread = {.games = (double)games, .most = 1};
    for (unsigned outcome = 0; outcome < counts->size; outcome++)
        spread.mean +=
            (double)counts->value[outcome] * kind_rate_weight(kind, rate, outcome) / spread.games;
    for (unsigned outcome = 0; outcome < counts->size; outcome++) {
        double distance = kind_rate_weight(kind, rate, outcome) - spread.mean;
        spread.squares += (double)counts->value[outcome] * distance * distance;
    }
    return spread;
}

double spread_error(struct spread spread) {
    return spread.games > 1 ? sqrt(spread.squares / (spread.games - 1) / spread.games) : NAN;
}
