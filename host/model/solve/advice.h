/* Advice for one position: what each choice of dice or move is worth, if play is optimal from then
 * on. */
#ifndef CHIPS_MODEL_SOLVE_ADVICE_H
#define CHIPS_MODEL_SOLVE_ADVICE_H

#include "model/policy/policy.h"

#include <stdio.h>

/* The ways to value a choice: the mean score, the chance of a clear board, the mean payout and the
 * share of a match's win. Each assumes play that is optimal for that same figure. WORTH_WIN and
 * WORTH_TIE are the chances of an outright win and of a tie, under play that is optimal for the
 * share. */
enum worth { WORTH_SCORE, WORTH_CLEAR, WORTH_PAYOUT, WORTH_SHARE, WORTH_WIN, WORTH_TIE, WORTHS };

struct objective {
    enum worth worth; /* What to play for. */
    /* WORTH_SHARE needs the best score so far, and the number of players who have that score. */
    uint64_t to_beat;
    unsigned leaders;
    double *shares; /* From match_shares_after(), or NULL for the last seat. */
};

/* The gain of each outcome under the objective, for a struct goal. The caller frees the array. */
double *objective_gains(struct objective objective, const struct game *game);

static inline double worth_of_loss(enum worth worth, double loss) {
    return worth == WORTH_SCORE ? loss : 0 - loss; /* Never a negative zero. */
}

/* Gains of opposite signs cancel in a mean, but their rounding errors do not. This returns the size
 * of what can cancel, for loss_exceeds(). */
double gains_cancelling(const struct game *game, const double *gains);

/* Whether one solved loss is above another by more than rounding. */
bool loss_exceeds(double loss, double other, double cancelling);

/* One choice: a move, or a number of dice to roll. */
struct prospect {
    move_t move;
    unsigned dice;        /* For a choice before the roll: the number of dice. */
    double worth[WORTHS]; /* NaN for a worth that does not apply. */
    double order;         /* The sort key. Lower is better for the player to move. */
};

/* The choices of dice (`rolling`) and of moves, each with the best first. Equal choices are in the
 * order in which a solved strategy takes them: the one die first, and the largest move first. */
struct advice {
    struct prospect rolling[2];
    size_t rolling_count;
    struct prospect *moves; /* The caller frees it. */
    size_t count;
};

/* If `roll` is NULL, no moves are listed. */
struct advice advice_for(const struct game *game, struct objective objective, position_t position,
                         const struct roll *roll, struct disk_cache *disk_cache);

/* ---- The worth of every position ---- */

/* A table of the positions that a policy can reach in a game of one seat, with what each is worth
 * if the policy plays on from there. */

/* The rows are in the order of play, so the first is the start of the game. */
void positions_write_csv(const struct policy *policy, FILE *file);

#endif
