/* Finds the decisions in which a one-seat policy falls short of optimal play for a goal. A
 * mistake's cost is how often it arises, times its "regret": how much worse it is than the best
 * choice, if play is optimal from then on. The costs of all mistakes add up to the gap between the
 * two means. */
#ifndef CHIPS_MODEL_SOLVE_MISTAKES_H
#define CHIPS_MODEL_SOLVE_MISTAKES_H

#include "model/solve/advice.h"

struct mistake {
    position_t position;
    const struct roll *roll; /* NULL where the mistake is in the number of dice. */
    move_t move;
    move_t best;
    bool one_die;     /* Whether the policy rolls one die here. */
    double frequency; /* How often the mistake is made, per game. */
    double regret;    /* What it loses each time. */
    size_t number;    /* Its rank among all the mistakes, in the order of play. */
};

struct review {
    double mean, optimal_mean; /* The goal's mean under the policy, and under optimal play. */
    double total_cost;
    size_t mistakes;

    /* The number of decisions that offer a choice, and the number that the policy makes optimally.
     * The `per_game` figures weight each decision by how often it arises. */
    double decisions, agreed;
    double decisions_per_game, agreed_per_game;

    struct mistake *costliest; /* In falling order of cost; the caller frees it. */
    size_t listed;             /* The length of `costliest`. */
};

/* Lists at most `limit` mistakes. */
struct review mistakes_review(const struct policy *policy, enum worth goal, size_t limit);

#endif
