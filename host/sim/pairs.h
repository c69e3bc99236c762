/* Counters for a paired comparison: the differences between two line-ups' scores on the same dice,
 * game by game. `pair` points to the PAIR_COUNTERS that kernels/layout.h lists. */
#ifndef CHIPS_SIM_PAIRS_H
#define CHIPS_SIM_PAIRS_H

#include "base/error.h"
#include "game/game.h"
#include "sim/counts.h"

/* Adds `games` games in which the line-up scored `score`, and the first line-up `against`. */
void pair_count(wide_t *pair, uint64_t score, uint64_t against, uint64_t games);
/* The sum of the squared differences. */
double pair_squares(const wide_t *pair);
/* Fails with STATUS_CHECK if no games could give these counters. */
bool pair_check(const wide_t *pair, uint64_t games, struct error *error);

#endif
