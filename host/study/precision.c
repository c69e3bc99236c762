#include "study/precision.h"

#include "base/memory.h"
#include "results/spread.h"
#include "study/play.h"

#include <math.h>

/* An early estimate of the variance is rough. So a stage aims at 90% of the games that seem needed,
 * and multiplies the games by at most about 16. */
static const double AIM = 0.9, LONGEST_STEP = 16;

/* A stage can end at four points in each doubling of the games. */
static uint64_t stop_after(uint64_t games) {
    return games + (UINT64_C(1) << (highest_bit(games) - 2));
}

static bool is_enough(struct spread spread, double games, double precision) {
    double reach = fmax(spread.most - spread.mean, spread.mean - spread.least);
    double variance = spread.squares / (spread.games - 1) + UNSEEN_GAMES * reach * reach / games;
    return NORMAL_95 * sqrt(variance / games) <= precision;
}

/* Returns the total number of games at which to test the precision next, or `spread.games` if it
 * has been reached. */
static uint64_t next_stop(struct spread spread, double precision) {
    uint64_t games = (uint64_t)spread.games;
    if (games > 1 && is_enough(spread, spread.games, precision))
        return games;
    games = stop_after(games < FIRST_STAGE_GAMES ? FIRST_STAGE_GAMES : games);
    while ((double)games < spread.games * LONGEST_STEP &&
           !is_enough(spread, (double)games / AIM, precision))
        games = stop_after(games);
    return games;
}

/* A compared point needs a precise difference. A game that is judged by rates, not by its mean
 * score, needs every rate to be precise. */
static uint64_t games_needed(const struct batch *batch, const struct point_state *state) {
    const struct point *point = &state->point;
    const struct counts *counts = &state->records[OUTCOMES].counts;
    struct scorecard card = scorecard_of(point->rules.kind, point->match.players);
    uint64_t played = state->records[OUTCOMES].wanted.end, games = played;
    if (point_is_compared(batch, state))
        return next_stop(spread_of_pair(batch->outcomes, counts,
                                        &batch->reference->records[OUTCOMES].counts,
                                        &state->records[DIFFERENCES].counts, played),
                         point->precision);
    if (scorecard_has_score(&card))
        return next_stop(spread_of_scores(batch->outcomes, counts, played), point->precision);
    for (unsigned i = 0;
         i < card.count && !card.measures[i]->is_derived && measure_is_rate(card.measures[i]);
         i++) {
        uint64_t stop = next_stop(spread_of_rate(card.measures[i], batch->outcomes, counts, played),
                                  point->precision);
        games = stop > games ? stop : games;
    }
    return games;
}

/* Compared points all play the same number of games, so that a paired difference equals the
 * difference of their means. */
bool precision_extend(struct batch *batch) {
    uint64_t *needed = NEW_ARRAY(uint64_t, batch->count), most = 0,
             cap = batch->points->point.games;
    bool extends = false;
    for (size_t i = 0; i < batch->count; i++) {
        struct point_state *state = &batch->points[i];
        needed[i] = state == batch->reference ? 0 : games_needed(batch, state);
        state->lacks_precision = needed[i] > state->records[OUTCOMES].wanted.end;
        most = needed[i] > most ? needed[i] : most;
    }
    for (size_t i = 0; i < batch->count; i++) {
        struct record *records = batch->points[i].records;
        uint64_t games = batch->reference ? most : needed[i], end = games < cap ? games : cap;
        extends |= end > records[OUTCOMES].wanted.end;
        records[OUTCOMES].wanted.end = end;
        records[DIFFERENCES].wanted.end = point_is_compared(batch, &batch->points[i]) ? end : 0;
    }
    free(needed);
    return extends;
}

bool precision_play_on(struct batch *batch) {
    while (precision_extend(batch))
        if (!play_load(batch) || !play_missing(batch, NULL))
            return false;
    EACH_POINT(state, batch)
        add_games(&batch->run->spared,
                  (double)(state->point.games - state->records[OUTCOMES].wanted.end));
    return true;
}
