/* The players of a match, and its exact result.
 *
 * A seat that plays to win has a policy for each standing. That is best play for a payoff: its
 * expected share after each score, which follows from the later seats. So seats are solved from the
 * last to the first. */
#ifndef CHIPS_SOLVE_MATCH_H
#define CHIPS_SOLVE_MATCH_H

#include "base/cache.h"
#include "game/match.h"
#include "policy/policy.h"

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
    unsigned players;
    bool shut_wins;
    size_t outcomes; /* Of a turn. */
    struct match_seat seats[MAX_SEATS];
};

/* Whether the seats that play to win are within the limits above, and what to say if not. */
extern const char MATCH_LIMIT_TEXT[];
bool match_is_solvable(const struct rules *rules, const struct lineup *lineup);

/* Made once and shared. Give it back with cache_release(). */
const struct match *match_hold(struct cache *cache, const struct rules *rules,
                               const struct lineup *lineup);

static inline const struct policy *match_policy(const struct match *match, unsigned seat,
                                                struct standing standing) {
    return match->seats[seat]
        .policies[match->seats[seat].count > 1 ? standing_index(standing, match->outcomes) : 0];
}

/* By the match's outcome, for a board that has tables. The caller frees the array. */
double *match_chances(struct cache *cache, const struct rules *rules, const struct lineup *lineup);

#endif
