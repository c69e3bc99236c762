/* Solves a match: the exact chance of each set of winners, in each round. */
#ifndef CHIPS_MODEL_MATCH_EXACT_H
#define CHIPS_MODEL_MATCH_EXACT_H

#include "model/match/rules.h"
#include "model/solve/exact.h"

/* ---- Tournaments ---- */

/* Solves a tournament: the exact chance of each set of winners in each round.
 *
 * The players' totals are independent until the tournament ends. So each seat's distribution of
 * totals is followed alone, round by round, and the seats are only multiplied together to find the
 * chance of each way to end. Nothing is subtracted, so a chance that is 0 comes out as 0. */

enum { MAX_SOLVED_TOTAL = 65535 };

/* Whether no total can pass that limit. This is always so of a match of one round. */
bool tournament_is_solvable(const struct match_rules *match, const struct rules *rules);

/* `games` has each seat's chances of the outcomes of one game. The result is indexed as
 * match_outcomes() says, and the caller frees it. It also sets each seat's mean number of turns. */
double *tournament_solve(const struct match_rules *match, const struct game *game,
                         const double *const *games, double mean_turns[MAX_SEATS]);

/* ---- Any match ---- */

/* As exact_hold(), for a match. Only the seats' figures and `chances` are set. Those are indexed as
 * match_outcomes() says, and are NULL for a tournament that is too large to solve. If there is no
 * match, this is just exact_hold(). */
const struct exact *match_exact_hold(struct cache *cache, const struct match_rules *match_rules,
                                     const struct rules *rules, const struct lineup *lineup);

#endif
