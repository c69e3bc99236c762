/* Backward induction: what each position is worth if every seat behaves in a given way. */
#ifndef CHIPS_SOLVE_VALUES_H
#define CHIPS_SOLVE_VALUES_H

#include "policy/policy.h"

enum conduct {
    CONDUCT_FOLLOW,  /* Picks as its player does. */
    CONDUCT_OPTIMISE /* Picks the best for its seat: among its player's moves, if it has a player.
                      */
};

/* What a finished game costs seat 0, and gains seat 1. */
enum loss {
    LOSS_SCORE,
    LOSS_MINUS_SCORE,
    LOSS_MINUS_LOWEST, /* -1 for the lowest outcome: a clear board, or a win for the first seat. */
    LOSS_HIGHEST,      /* 1 for the highest outcome. */
};

struct goal {
    enum loss loss;
    struct {
        enum conduct conduct;
        const struct player *player;
    } seats[MAX_SEATS];
};

/* Everyone plays their best for the score. */
#define GOAL_BEST_PLAY(what)                                                                       \
    ((struct goal){what, {{CONDUCT_OPTIMISE, NULL}, {CONDUCT_OPTIMISE, NULL}}})

/* Solves every position that any legal play reaches from `root`. */
struct values values_solve(const struct game *game, struct goal goal, position_t root);

/* The expected loss of rolling `rolls` in a solved position and then making the best move. */
double values_of_rolling(const struct game *game, const struct values *values, enum loss loss,
                         position_t position, const struct rolls *rolls);

double values_final_loss(const struct game *game, enum loss loss, position_t position);

#endif
