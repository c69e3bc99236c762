#include "policy/prefer.h"

#include <math.h>

struct rater rater_begin(const struct strategy *strategy, unsigned entry,
                         const struct situation *situation) {
    const struct formula *formula = strategy->formulas[entry];
    return (struct rater){situation->game, strategy->prefer[entry],
                          formula ? formula_begin(formula, strategy->params, situation) : NULL};
}

double rater_value(const struct rater *rater, move_t move) {
    return rater->evaluator ? formula_value(rater->evaluator, move)
                            : preference_measure(rater->preference, rater->game, move);
}

size_t prefer_keep_best(const struct strategy *strategy, const struct situation *situation,
                        move_t *moves, size_t count) {
    for (unsigned entry = 0; entry < strategy->preferences && count > 1; entry++) {
        struct rater rater = rater_begin(strategy, entry, situation);
        double best = rater_value(&rater, *moves);
        size_t kept = 1;
        for (size_t i = 1; i < count; i++) {
            double value = rater_value(&rater, moves[i]);
            kept = value > best ? 0 : kept;
            best = value > best ? value : best;
            if (value == best)
                moves[kept++] = moves[i];
        }
        count = kept;
    }
    return count;
}
