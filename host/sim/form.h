/* Chooses how a kernel finds its moves, for a strategy that allows both ways: from a precomputed
 * graph of positions, or by "direct play", which searches lists of moves at each step. The choice
 * never changes the counts. docs/performance.md explains the estimates. */
#ifndef CHIPS_SIM_FORM_H
#define CHIPS_SIM_FORM_H

#include "policy/policy.h"

/* `games_per_unit` is about how many games each of the device's compute units will play. */
bool form_direct_is_faster(const struct policy *policy, double games_per_unit, bool is_for_cpu);

#endif
