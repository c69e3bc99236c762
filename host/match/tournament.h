/* Solves a tournament: the exact chance of each set of winners in each round.
 *
 * The players' totals are independent until the tournament ends. So each seat's distribution of
 * totals is followed alone, round by round, and the seats are only multiplied together to find the
 * chance of each way to end. Nothing is subtracted, so a chance that is 0 comes out as 0. */
#ifndef CHIPS_MATCH_TOURNAMENT_H
#define CHIPS_MATCH_TOURNAMENT_H

#include "match/rules.h"

enum { MAX_SOLVED_TOTAL = 65535 };

/* Whether no total can pass that limit. This is always so of a match of one round. */
bool tournament_is_solvable(const struct match_rules *match, const struct rules *rules);

/* `games` has each seat's chances of the outcomes of one game. The result is indexed as
 * match_outcomes() says, and the caller frees it. It also sets each seat's mean number of turns. */
double *tournament_solve(const struct match_rules *match, const struct game *game,
                         const double *const *games, double mean_turns[MAX_SEATS]);

#endif
