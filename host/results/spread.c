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

struct spread spread_of_rate(double rate, uint64_t games) {
    return (struct spread){(double)games, rate, (double)games * rate * (1 - rate), 0, 1};
}

double spread_error(struct spread spread) {
    return spread.games > 1 ? sqrt(spread.squares / (spread.games - 1) / spread.games) : NAN;
}
