/* A match between two turns, as in the host's game/match.h. */
#include "arena.cl"

INLINE uint start_for_standing(struct tables tables, __global const struct walk *walk, uint best,
                               uint leaders) {
    return TABLE(uint, tables, walk->starts)[(popcount(leaders) - 1) * walk->ends + best];
}
