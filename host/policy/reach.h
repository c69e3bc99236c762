/* Finds the positions that play can reach. */
#ifndef CHIPS_POLICY_REACH_H
#define CHIPS_POLICY_REACH_H

#include "policy/policy.h"

/* Returns, by index, whether a position can arise if the seats in `following` (a bit per seat)
 * follow the policy, and the others do anything legal. The caller frees the array. */
bool *policy_reach(const struct policy *policy, unsigned following);

#endif
