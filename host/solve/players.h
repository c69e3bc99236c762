/* Seats strategies at a game, solving it for those that need that. */
#ifndef CHIPS_SOLVE_PLAYERS_H
#define CHIPS_SOLVE_PLAYERS_H

#include "policy/policy.h"

/* `strategies` has one per seat. Learners play `learned`, which must outlive the policy.
 *
 * With NULL there, this is the policy of their first training round: they play at random, and an
 * opponent that would exploit them plays perfectly instead. */
struct policy *players_seat(const struct game *game, const struct strategy *strategies,
                            const struct move_table *learned);

/* The mean score that learners could reach against the training opponents in `training`. */
double players_best_response(const struct policy *training, const struct strategy *strategies);

#endif
