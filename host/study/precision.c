#include "study/precision.h"

#include "base/memory.h"
#include "results/spread.h"
#include "study/play.h"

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

/* Returns the total number of games at which to test the precision next, or `spread.games` if it
 * has been reached. */
static uint64_t next_stop(struct spread spread, double precision) {
    uint64_t games = (uint64_t)spread.games;
    if (games > 1 && is_enough(spread, spread.games, precision))
        return games;
    games = stop_after(games < FIRST_BATCH ? FIRST_BATCH : games);
    while ((double)games < spread.games * LONGEST_STEP &&
           !is_enough(spread, (double)games / AIM, precision))
        games = stop_after(games);
    return games;
}

/* A compared point needs a precise difference. A game that is judged by rates, not by its mean
 * score, needs every rate to be precise. */
static uint64_t games_needed(const struct group *group, const struct member *member) {
    const struct point *point = &member->point;
    const struct counts *counts = &member->records[OUTCOMES].counts;
    struct scorecard card = scorecard_of(point->rules.kind, point->match.players);
    uint64_t played = member->records[OUTCOMES].wanted.end, games = played;
    if (member_is_compared(group, member))
        return next_stop(spread_of_pair(group->outcomes, counts,
                                        &group->reference->records[OUTCOMES].counts,
                                        &member->records[DIFFERENCES].counts, played),
                         point->precision);
    if (scorecard_has_score(&card))
        return next_stop(spread_of_scores(group->outcomes, counts, played), point->precision);
    for (unsigned i = 0;
         i < card.count && !card.measures[i]->is_derived && measure_is_rate(card.measures[i]);
         i++) {
        uint64_t stop = next_stop(spread_of_rate(card.measures[i], group->outcomes, counts, played),
                                  point->precision);
        games = stop > games ? stop : games;
    }
    return games;
}

/* Compared points all play the same number of games, so that a paired difference equals the
 * difference of their means. */
bool precision_extend(struct group *group) {
    uint64_t *needed = NEW_ARRAY(uint64_t, group->count), most = 0,
             cap = group->members->point.games;
    bool extends = false;
    for (size_t i = 0; i < group->count; i++) {
        struct member *member = &group->members[i];
        needed[i] = member == group->reference ? 0 : games_needed(group, member);
        member->lacks_precision = needed[i] > member->records[OUTCOMES].wanted.end;
        most = needed[i] > most ? needed[i] : most;
    }
    for (size_t i = 0; i < group->count; i++) {
        struct record *records = group->members[i].records;
        uint64_t games = group->reference ? most : needed[i], end = games < cap ? games : cap;
        extends |= end > records[OUTCOMES].wanted.end;
        records[OUTCOMES].wanted.end = end;
        records[DIFFERENCES].wanted.end = member_is_compared(group, &group->members[i]) ? end : 0;
    }
    free(needed);
    return extends;
}

bool precision_play_on(struct group *group) {
    while (precision_extend(group))
        if (!play_load(group) || !play_missing(group, NULL))
            return false;
    EACH_MEMBER(member, group)
        add_games(&group->run->spared,
                  (double)(member->point.games - member->records[OUTCOMES].wanted.end));
    return true;
}
