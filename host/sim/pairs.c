#include "sim/pairs.h"

#include <math.h>

void pair_count(wide_t *pair, uint64_t score, uint64_t against, uint64_t games) {
    wide_t distance = score < against ? against - score : score - against,
           square = distance * distance;
    pair[PAIR_BETTER] += score < against ? games : 0;
    pair[PAIR_WORSE] += score > against ? games : 0;
    for (unsigned limb = PAIR_SQUARES; limb < PAIR_COUNTERS; limb++, square >>= 32)
        pair[limb] += (wide_t)(uint32_t)square * games;
}

double pair_squares(const wide_t *pair) {
    double squares = 0;
    for (unsigned limb = PAIR_COUNTERS; limb-- > PAIR_SQUARES;)
        squares = ldexp(squares, 32) + (double)pair[limb];
    return squares;
}

bool pair_check(const wide_t *pair, uint64_t games, struct error *error) {
    wide_t unequal = pair[PAIR_BETTER] + pair[PAIR_WORSE];
    double squares = pair_squares(pair);
    return (unequal <= games && squares >= (double)unequal && (unequal || squares == 0)) ||
           FAIL(error, STATUS_CHECK, "%.0f of %.0f games differed, by squares that add up to %.0f",
                (double)unequal, (double)games, squares);
}
