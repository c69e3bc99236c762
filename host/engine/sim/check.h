/* A statistical test of counts against what the exact solver expects of them.
 *
 * Every counter is a sum over games of a value between 0 and a known maximum, so Hoeffding's bound
 * applies. With values scaled to at most 1, the chance of a mean as far out as q, when the true one
 * is p, is at most exp(-games * KL(q, p)), where KL is the Kullback-Leibler divergence. That holds
 * for any number of games, and for the rarest outcome. */
#ifndef CHIPS_ENGINE_SIM_CHECK_H
#define CHIPS_ENGINE_SIM_CHECK_H

#include "base/error.h"
#include "engine/sim/counts.h"
#include "model/game/game.h"

struct expectation {
    /* By counter: its expected gain per game. NULL where there is no exact answer. */
    const double *_Atomic per_game;
    size_t outcomes;
    double top_score; /* The highest score, which bounds what one game adds to a tally. */
};

struct expectation expectation_of(struct outcomes outcomes, const double *per_game);

/* Fails with STATUS_CHECK if the counts are implausible. The chance that correct counts fail any
 * one comparison is below 1e-17. */
bool check_counts(const struct counts *counts, uint64_t games, const struct expectation *expected,
                  struct error *error);

#endif
