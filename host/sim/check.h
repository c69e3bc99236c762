/* Holds counts against what the exact solver expects of them.
 *
 * Every counter is a sum over games of something between 0 and a known most, so Hoeffding's bound
 * applies: the chance of a mean as far out as q, when the true one is p, is at most
 * exp(-games * KL(q, p)). That holds at any number of games, and for the rarest outcome. */
#ifndef CHIPS_SIM_CHECK_H
#define CHIPS_SIM_CHECK_H

#include "base/error.h"
#include "game/game.h"
#include "sim/counts.h"

struct expectation {
    const double *_Atomic per_game; /* By counter, or NULL where there is no exact answer. */
    size_t outcomes;
    double top_score;
};

struct expectation expectation_of(struct outcomes outcomes, const double *per_game);

/* Fails with STATUS_CHECK. Right counts fail one comparison with a chance below 1e-17. */
bool check_counts(const struct counts *counts, uint64_t games, const struct expectation *expected,
                  struct error *error);

#endif
