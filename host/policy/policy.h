/* A "player" is a strategy made ready for particular rules: solved, trained or given its lookup
 * tables. A "policy" is a game with a player in every seat, so it fixes the chance of every way in
 * which the game can go. */
#ifndef CHIPS_POLICY_POLICY_H
#define CHIPS_POLICY_POLICY_H

#include "base/notes.h"
#include "policy/lineup.h"
#include "policy/move_lists.h"

#include <math.h>

/* Solved values that should be equal can differ by rounding, but by less than this relative
 * error. */
#define VALUES_TOLERANCE 0x1p-46

static inline bool is_clearly_less(double loss, double other) {
    return loss < other - fabs(other) * VALUES_TOLERANCE;
}

/* What the solver finds for each position that play can reach, by its index. */
struct values {
    double *loss;           /* Seat 0's expected loss, before the roll. */
    bool *declines_one_die; /* Whether to roll all the dice, where the one die is optional. */
};

struct player {
    struct strategy strategy;
    struct move_table *table; /* For METHOD_LEARNED and METHOD_SAVED. */
    struct values values;     /* For METHOD_SOLVED. */
    double *survival;         /* The table from survival_create(), if a formula reads it. */
    /* Speeds up finding moves, and may be NULL. For METHOD_RANKED the lists are in the strategy's
     * order. */
    struct move_lists *lists;
    /* By position and total: 1 + the move that formulas have picked, or 0 until they are asked. It
     * may be NULL. */
    _Atomic uint32_t *picked;
    struct player *within; /* If set, only the moves that this player picks among are rated. */
};

struct policy {
    struct game *game;
    struct player players[MAX_SEATS];
    struct notes *notes; /* Where any further solving saves its progress. May be NULL. */
};

void values_free(struct values *values);

/* Also destroys the policy's game and values, and releases its move tables. */
void policy_destroy(struct policy *policy);

/* Writes the moves among which the player picks uniformly, largest first, and returns how many
 * there are. If there are none, the game is over. It uses the player's `lists`, if it has any. */
size_t player_moves_quickly(const struct player *player, const struct game *game,
                            position_t position, const struct roll *roll, move_t *moves);

bool player_rolls_one_die(const struct player *player, const struct game *game,
                          position_t position);

/* Returns the `survive` variable of formulas by position index: the chance that the next roll has a
 * legal move, or 1 for a clear board. NULL if no formula of the strategy reads it. The caller frees
 * the array. */
double *survival_create(const struct strategy *strategy, const struct game *game);

/* As the player_ functions above, for the player whose turn it is. policy_moves() uses no lists, so
 * that the reference engine stays an independent check. */
size_t policy_moves(const struct policy *policy, position_t position, const struct roll *roll,
                    move_t *moves);
size_t policy_moves_quickly(const struct policy *policy, position_t position,
                            const struct roll *roll, move_t *moves);
bool policy_rolls_one_die(const struct policy *policy, position_t position);
const struct rolls *policy_rolls(const struct policy *policy, position_t position);

/* Returns, by index, whether a position can arise if the seats in `following` (a bit per seat)
 * follow the policy, and the others do anything legal. The caller frees the array. */
bool *policy_reach(const struct policy *policy, unsigned following);

#endif
