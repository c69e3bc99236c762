/* A table of the positions that a policy can reach in a game of one seat, with what each is worth
 * if the policy plays on from there. */
#ifndef CHIPS_SOLVE_POSITIONS_H
#define CHIPS_SOLVE_POSITIONS_H

#include "policy/policy.h"

#include <stdio.h>

/* The rows are in the order of play, so the first is the start of the game. */
void positions_write_csv(const struct policy *policy, FILE *file);

#endif
