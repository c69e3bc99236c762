/* Derives a player's picks (struct picks in model/policy/policy.h) once, on all cores. After that,
 * finding a move is one lookup for the solver, the kernels' tables and the policy file alike. */
#ifndef CHIPS_MODEL_SOLVE_PICKS_H
#define CHIPS_MODEL_SOLVE_PICKS_H

#include "model/policy/policy.h"

/* Lays out the picks of a player that has lists, and does not derive them yet. */
struct picks *picks_create(const struct game *game, const struct move_lists *lists);

/* The size of a policy's picks in bytes. It is 0 if it has none. */
size_t picks_bytes(const struct policy *policy);

/* Derives the picks and keeps them in the policy. Call it before going through many positions. It
 * does nothing for a policy that has no picks, or on a board that is too large to keep them. */
void picks_prepare(const struct policy *policy);

/* Derives the picks into `words`, which has picks_bytes() of zeros, on a board of any size. */
void picks_derive(const struct policy *policy, uint32_t *words);

#endif
