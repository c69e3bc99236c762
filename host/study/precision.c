#include "study/precision.h"

#include <math.h>

/* A score that no game has had yet may still come this often, with 95% confidence: 3 in n. So that
 * many games at the farthest score are reckoned into the spread. */
static const double UNSEEN_GAMES = 3;
/* An early spread is rough, so a step aims a little short, and is never very long. */
static const double AIM = 0.9, LONGEST_STEP = 16;

/* There are four rungs to each doubling. */
static uint64_t rung_after(uint64_t games) {
    return games + (UINT64_C(1) << (highest_bit(games) - 2));
}

static bool is_enough(struct spread spread, double games, double precision) {
    double reach = fmax(spread.most - spread.mean, spread.mean - spread.least);
    double variance = spread.squares / (spread.games - 1) + UNSEEN_GAMES * reach * reach / games;
    return NORMAL_95 * sqrt(variance / games) <= precision;
}

uint64_t precision_next_rung(struct spread spread, double precision) {
    uint64_t games = (uint64_t)spread.games;
    if (games > 1 && is_enough(spread, spread.games, precision))
        return games;
    games = rung_after(games < FIRST_RUNG ? FIRST_RUNG : games);
    while ((double)games < spread.games * LONGEST_STEP &&
           !is_enough(spread, (double)games / AIM, precision))
        games = rung_after(games);
    return games;
}
