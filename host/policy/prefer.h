/* Rates moves by a strategy's `prefer` list, where some of its entries are formulas. Each entry
 * breaks the ties that those before it leave. */
#ifndef CHIPS_POLICY_PREFER_H
#define CHIPS_POLICY_PREFER_H

#include "policy/strategy.h"

/* A rater rates moves by one entry of the list. Higher is better. */
struct rater {
    const struct game *game;
    enum preference preference;
    struct evaluator *evaluator;
};

struct rater rater_begin(const struct strategy *strategy, unsigned entry,
                         const struct situation *situation);
double rater_value(const struct rater *rater, move_t move);

/* Moves the best of `moves` to the front, in their order, and returns how many there are. */
size_t prefer_keep_best(const struct strategy *strategy, const struct situation *situation,
                        move_t *moves, size_t count);

#endif
