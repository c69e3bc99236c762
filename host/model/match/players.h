/* The policies that the seats of a match play.
 *
 * A seat that "plays to win" maximises its expected share of the win, so it has a policy for each
 * standing (players.h). That policy is optimal play for a payoff: the share that the seat can
 * expect after each score. The share depends on how the later seats play, so seats are solved from
 * the last to the first. */
#ifndef CHIPS_MODEL_MATCH_PLAYERS_H
#define CHIPS_MODEL_MATCH_PLAYERS_H

#include "base/cache.h"
#include "model/game/bits.h"
#include "model/match/rules.h"
#include "model/solve/exact.h"

#include <stddef.h>

/* ---- Standings ---- */

/* A "standing" is how a match of one round stands between two turns. It is all that a seat which
 * plays to win needs to know of the turns before its own. */

/* A standing starts zeroed. */
struct standing {
    unsigned best;    /* The lowest outcome of a turn so far. */
    unsigned leaders; /* A bit for each seat that has that outcome. */
};

static inline struct standing standing_after(struct standing standing, unsigned seat,
                                             unsigned outcome) {
    if (!standing.leaders || outcome < standing.best)
        return (struct standing){outcome, 1U << seat};
    return (struct standing){standing.best, standing.leaders | (unsigned)(outcome == standing.best)
                                                                   << seat};
}

/* Only the best outcome and the number of leaders matter to the next player. standing_count() says
 * how many such cases a seat can face, and standing_index() numbers them from 0. `outcomes` is the
 * number of outcomes of a turn. */
static inline size_t standing_count(unsigned seat, size_t outcomes) {
    return seat ? seat * outcomes : 1;
}

static inline size_t standing_index(struct standing standing, size_t outcomes) {
    return standing.leaders ? (count_bits(standing.leaders) - 1) * outcomes + standing.best : 0;
}

/* ---- The policies of a match ---- */

/* Limits for seats that play to win: on positions times standings in one such seat, and on
 * positions times standings times rolls in all of them together. */
enum { MAX_SEAT_STATES = 4000000, MAX_MATCH_SLOTS = 1 << 26 };

struct match_seat {
    /* The number of policies: standing_count() if it plays to win, and otherwise 1. */
    size_t count;
    const struct policy **policies;
    double *chances; /* If it plays to win, each policy's chance of each outcome. Otherwise NULL. */
    double *rolls;   /* Likewise, each policy's mean number of rolls. */
};

struct match {
    struct cache *cache;
    struct match_rules rules;
    size_t outcomes; /* The number of outcomes of one turn. */
    struct match_seat seats[MAX_SEATS];
};

/* match_is_solvable() says whether the seats that play to win are within the limits above.
 * MATCH_LIMIT_TEXT is the message for when they are not. */
extern const char MATCH_LIMIT_TEXT[];
bool match_is_solvable(const struct match_rules *match, const struct rules *rules,
                       const struct lineup *lineup);

/* The cache key of something that is made from a match. `what` says which thing it is. */
struct digest match_key(const char *what, const struct match_rules *match,
                        const struct rules *rules, const struct lineup *lineup);

/* Makes a match's policies once, and shares them. Give the result back with cache_release(). */
const struct match *match_hold(struct cache *cache, const struct match_rules *match_rules,
                               const struct rules *rules, const struct lineup *lineup);

static inline const struct policy *match_policy(const struct match *match, unsigned seat,
                                                struct standing standing) {
    return match->seats[seat]
        .policies[match->seats[seat].count > 1 ? standing_index(standing, match->outcomes) : 0];
}

/* Returns the share of the win that each leader can expect after a seat's turn, by the standing's
 * index, given how the later seats play. The caller frees it. */
double *match_shares_after(const struct match_rules *match_rules, const struct rules *rules,
                           struct lineup lineup, unsigned seat);

/* The chances of the outcomes of one seat's turn. */
struct turn_chances {
    /* The owner of `chances`, to give back with cache_release(). NULL if the seat plays to win. */
    const struct exact *exact;
    const double *chances;
    size_t stride; /* The distance between standings in `chances`, or 0 if all share one array. */
};

/* The board must be small enough for tables. */
struct turn_chances match_hold_turn(const struct match *match, const struct rules *rules,
                                    const struct lineup *lineup, unsigned seat);

/* The chance of an outcome above `best`, which is a worse score. */
double match_chance_above(const struct match *match, const double *chances, size_t best);

#endif
