/* The exact chance of each set of winners of a match. */
#ifndef CHIPS_MATCH_EXACT_H
#define CHIPS_MATCH_EXACT_H

#include "match/rules.h"
#include "solve/exact.h"

/* As exact_hold(), for a match. Only the seats' figures and `chances` are set. Those are indexed as
 * match_outcomes() says, and are NULL for a tournament that is too large to solve. If there is no
 * match, this is just exact_hold(). */
const struct exact *match_exact_hold(struct cache *cache, const struct match_rules *match_rules,
                                     const struct rules *rules, const struct lineup *lineup);

#endif
