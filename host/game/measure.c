#include "game/measure.h"

double measure_has_score(const struct measure *measure, const struct rules *rules, uint64_t score) {
    (void)rules;
    return score == measure->which;
}
