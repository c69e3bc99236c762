/* A policy: a game with a player in every seat. It fixes the chance of every way a game can go. */
#ifndef CHIPS_POLICY_POLICY_H
#define CHIPS_POLICY_POLICY_H

#include "base/notes.h"
#include "policy/lineup.h"
#include "policy/move_lists.h"

/* Solved values that are equal in truth differ by rounding, by less than this part of their size.
 */
#define VALUES_TOLERANCE 0x1p-46

/* What the solver finds for each position that play can reach, by its index. */
struct values {
    double *loss;           /* Expected, before the roll. Seat 0 wants it low. */
    bool *declines_one_die; /* Where the one die is optional. */
};

struct player {
    struct strategy strategy;
    struct move_table *table; /* For METHOD_LEARNED and METHOD_SAVED. */
    struct values values;     /* For METHOD_SOLVED. */
    double *survival;         /* For formulas that read it. */
    struct move_lists *lists; /* In its own order if it is METHOD_RANKED. May be NULL. */
    struct player *within;    /* If set, only the moves that it rates best are considered. */
};

struct policy {
    struct game *game;
    struct player players[MAX_SEATS];
    struct notes *notes; /* For whoever solves more of it. May be NULL. */
};

void values_free(struct values *values);

/* With its game, its values and its share in its tables. */
void policy_destroy(struct policy *policy);

/* Writes the moves that the player picks among, uniformly, largest first. None ends the game. */
size_t player_moves(const struct player *player, const struct game *game, position_t position,
                    const struct roll *roll, move_t *moves);

/* The same moves, found by the player's lists if it has any. The reference engine does not use
 * this. */
size_t player_moves_quickly(const struct player *player, const struct game *game,
                            position_t position, const struct roll *roll, move_t *moves);

bool player_rolls_one_die(const struct player *player, const struct game *game,
                          position_t position);

/* The same for the player whose turn it is. */
size_t policy_moves(const struct policy *policy, position_t position, const struct roll *roll,
                    move_t *moves);
size_t policy_moves_quickly(const struct policy *policy, position_t position,
                            const struct roll *roll, move_t *moves);
bool policy_rolls_one_die(const struct policy *policy, position_t position);
const struct rolls *policy_rolls(const struct policy *policy, position_t position);

/* Marks the indices of the positions that can arise if the seats in `following` (a bit per seat)
 * follow the policy, and the others do anything legal. The caller frees the array. */
bool *policy_reach(const struct policy *policy, unsigned following);

#endif
