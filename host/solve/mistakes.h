/* Where a one-seat policy loses to optimal play for a goal. A mistake's cost is how often it
 * arises, times how much worse it is than the best choice when play is optimal from then on. The
 * costs of all mistakes add up to the gap between the two means. */
#ifndef CHIPS_SOLVE_MISTAKES_H
#define CHIPS_SOLVE_MISTAKES_H

#include "solve/advice.h"

struct mistake {
    position_t position;
    const struct roll *roll; /* NULL where the mistake is in the number of dice. */
    move_t move;
    move_t best;
    bool one_die;
    double frequency; /* Per game. */
    double regret;    /* Each time. */
    size_t number;    /* In the order of play. */
};

struct review {
    double mean, optimal_mean; /* Of the goal's worth. */
    double total_cost;
    size_t mistakes;

    /* Of the decisions where there is a choice: their number, and how many are made as well as they
     * can be. Both once each, and weighted by how often they arise. */
    double decisions, agreed;
    double decisions_per_game, agreed_per_game;

    struct mistake *costliest; /* In falling order of cost; the caller frees it. */
    size_t listed;
};

/* Lists at most `limit` mistakes. */
struct review mistakes_review(const struct policy *policy, enum worth goal, size_t limit);

#endif
