/* The policies that the seats of a match play.
 *
 * A seat that plays to win has a policy for each standing. That is best play for a payoff: its
 * expected share after each score, which follows from the later seats. So seats are solved from the
 * last to the first. */
#ifndef CHIPS_MATCH_PLAYERS_H
#define CHIPS_MATCH_PLAYERS_H

#include "base/cache.h"
#include "match/rules.h"
#include "match/standing.h"
#include "solve/exact.h"

/* Positions times standings in one seat that plays to win, and those times rolls in all such seats.
 */
enum { MAX_SEAT_STATES = 4000000, MAX_MATCH_SLOTS = 1 << 26 };

struct match_seat {
    size_t count; /* 1, or as standing_count() gives. */
    const struct policy **policies;
    double *chances; /* If it plays to win: by policy and outcome. */
};

struct match {
    struct cache *cache;
    struct match_rules rules;
    size_t outcomes; /* Of a turn. */
    struct match_seat seats[MAX_SEATS];
};

/* Whether the seats that play to win are within the limits above, and what to say if not. */
extern const char MATCH_LIMIT_TEXT[];
bool match_is_solvable(const struct match_rules *match, const struct rules *rules,
                       const struct lineup *lineup);

/* The cache key of something that is made from a match. `what` says which thing it is. */
struct digest match_key(const char *what, const struct match_rules *match,
                        const struct rules *rules, const struct lineup *lineup);

/* Made once and shared. Give it back with cache_release(). */
const struct match *match_hold(struct cache *cache, const struct match_rules *match_rules,
                               const struct rules *rules, const struct lineup *lineup);

static inline const struct policy *match_policy(const struct match *match, unsigned seat,
                                                struct standing standing) {
    return match->seats[seat]
        .policies[match->seats[seat].count > 1 ? standing_index(standing, match->outcomes) : 0];
}

/* The chances of the outcomes of one seat's turn. */
struct turn_chances {
    const struct exact *exact; /* To be given back with cache_release(). NULL if it plays to win. */
    const double *chances;
    size_t stride; /* From one standing's chances to the next standing's. */
};

/* For a board that has tables. */
struct turn_chances match_hold_turn(const struct match *match, const struct rules *rules,
                                    const struct lineup *lineup, unsigned seat);

/* The chance of an outcome above `best`. */
double match_chance_above(const struct match *match, const double *chances, size_t best);

#endif
