/* The exact chance of each set of winners of a match. */
#ifndef CHIPS_MATCH_EXACT_H
#define CHIPS_MATCH_EXACT_H

#include "match/rules.h"
#include "solve/exact.h"

/* As exact_hold(), for a match. Only the result's `chances` are set, and they are indexed by the
 * bit mask of the winners. If there is no match, this is just exact_hold(). */
const struct exact *match_exact_hold(struct cache *cache, const struct match_rules *match_rules,
                                     const struct rules *rules, const struct lineup *lineup);

#endif
