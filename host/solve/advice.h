/* What each choice in one position is worth, if play is at its best from then on. */
#ifndef CHIPS_SOLVE_ADVICE_H
#define CHIPS_SOLVE_ADVICE_H

#include "policy/policy.h"

/* Each is the mean when play goes on for its own sake, except that a win and a tie are the chances
 * when it goes on for the share. */
enum worth { WORTH_SCORE, WORTH_CLEAR, WORTH_PAYOUT, WORTH_SHARE, WORTH_WIN, WORTH_TIE, WORTHS };

struct objective {
    enum worth worth; /* What to play for. */
    uint64_t to_beat; /* For a share, as the last player of a match: the best score so far, */
    unsigned leaders; /* and how many have it. */
};

/* By outcome, as a `struct goal` takes them. The caller frees the array. */
double *objective_gains(struct objective objective, const struct game *game);

static inline double worth_of_loss(enum worth worth, double loss) {
    return worth == WORTH_SCORE ? loss : 0 - loss; /* Never a negative zero. */
}

/* How much of these gains can cancel out in a mean, which keeps their rounding errors. */
double gains_cancelling(const struct game *game, const double *gains);

/* Whether one solved loss is above another by more than rounding. */
bool loss_exceeds(double loss, double other, double cancelling);

struct prospect {
    move_t move;
    unsigned dice;        /* Before the roll: how many to take. */
    double worth[WORTHS]; /* NaN where it does not apply. */
    double order;         /* Lower is better for the player to move. */
};

/* Both lists have the best first. Equals are in the order in which a solved strategy takes them:
 * the one die, and the largest move. */
struct advice {
    struct prospect rolling[2];
    size_t rolling_count;
    struct prospect *moves; /* The caller frees it. */
    size_t count;
};

/* With no `roll`, no moves are listed. */
struct advice advice_for(const struct game *game, struct objective objective, position_t position,
                         const struct roll *roll, struct notes *notes);

#endif
