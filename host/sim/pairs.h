/* The counters of one line-up's scores less another's, game by game. layout.h lists them. */
#ifndef CHIPS_SIM_PAIRS_H
#define CHIPS_SIM_PAIRS_H

#include "base/error.h"
#include "game/game.h"
#include "sim/counts.h"

/* Counts so many games that had these two scores. */
void pair_count(wide_t *pair, uint64_t score, uint64_t against, uint64_t games);
/* The sum of the squared differences. */
double pair_squares(const wide_t *pair);
/* Fails with STATUS_CHECK if no games could give these counters. */
bool pair_check(const wide_t *pair, uint64_t games, struct error *error);

#endif
