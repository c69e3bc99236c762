#include "study/precision.h"

#include "base/memory.h"
#include "results/interval.h"

#include <math.h>

/* An early estimate of the variance is rough. So a batch aims at 90% of the games that seem needed,
 * and multiplies the games by at most about 16. */
static const double AIM = 0.9, LONGEST_STEP = 16;

/* A batch can end at four places in each doubling of the games. */
static uint64_t stop_after(uint64_t games) {
    return games + (UINT64_C(1) << (highest_bit(games) - 2));
}

static bool is_enough(struct spread spread, double games, double precision) {
    double reach = fmax(spread.most - spread.mean, spread.mean - spread.least);
    double variance = spread.squares / (spread.games - 1) + UNSEEN_GAMES * reach * reach / games;
    return NORMAL_95 * sqrt(variance / games) <= precision;
}

uint64_t precision_next_stop(struct spread spread, double precision) {
    uint64_t games = (uint64_t)spread.games;
    if (games > 1 && is_enough(spread, spread.games, precision))
        return games;
    games = stop_after(games < FIRST_BATCH ? FIRST_BATCH : games);
    while ((double)games < spread.games * LONGEST_STEP &&
           !is_enough(spread, (double)games / AIM, precision))
        games = stop_after(games);
    return games;
}

/* A game that is judged by rates, not by its mean score, needs every rate to be precise. */
static uint64_t games_needed(const struct scored_points *scored, size_t index) {
    const struct point *point = scored->entries[index].point;
    const struct record *record = &scored->entries[index].record;
    struct scorecard card = scorecard_of(point->rules.kind, point->match.players);
    uint64_t games = record->wanted.end;
    if (scorecard_has_score(&card))
        return precision_next_stop(scoring_spread(scored, index), point->precision);
    for (unsigned i = 0;
         i < card.count && !card.measures[i]->is_derived && measure_is_rate(card.measures[i]);
         i++) {
        uint64_t stop = precision_next_stop(
            spread_of_rate(card.measures[i], scored->outcomes, &record->counts, record->wanted.end),
            point->precision);
        games = stop > games ? stop : games;
    }
    return games;
}

/* Compared points all play the same number of games, so that a paired difference equals the
 * difference of their means. */
bool precision_extend(struct scored_points *scored) {
    uint64_t *needed = NEW_ARRAY(uint64_t, scored->points), most = 0,
             cap = scored->entries->point->games;
    bool extends = false;
    for (size_t i = 0; i < scored->points; i++) {
        needed[i] = i == scored->reference ? 0 : games_needed(scored, i);
        scored->entries[i].lacks_precision = needed[i] > scored->entries[i].record.wanted.end;
        most = needed[i] > most ? needed[i] : most;
    }
    for (size_t i = 0; i < scored->count; i++) {
        uint64_t games = scored->reference == NO_POINT ? needed[i] : most;
        struct range *wanted = &scored->entries[i].record.wanted;
        extends |= games > wanted->end && wanted->end < cap;
        wanted->end = games < cap ? games : cap;
    }
    free(needed);
    return extends;
}

bool precision_play(struct shared *shared, struct scored_points *scored, struct error *error) {
    const struct point *point = scored->entries->point;
    struct job draft = {point->rules, {.seed = point->seed}, .match = point->match};
    bool played = play_missing(shared, draft, scored->entries, scored->count, error);
    while (played && point->precision > 0 && precision_extend(scored))
        played = scoring_load(scored, shared->checkpoint, error) &&
                 play_missing(shared, draft, scored->entries, scored->count, error);
    for (size_t i = 0; played && point->precision > 0 && i < scored->points; i++)
        play_add_games(&shared->spared,
                       (double)(point->games - scored->entries[i].record.wanted.end));
    return played;
}
