/* The types of positions and moves, which are both bit masks, and helpers for such masks. */
#ifndef CHIPS_GAME_BITS_H
#define CHIPS_GAME_BITS_H

#include <stdint.h>

typedef uint64_t position_t;
typedef uint64_t move_t;

static inline unsigned count_bits(uint64_t bits) {
    return (unsigned)__builtin_popcountll(bits);
}

/* `bits` must not be 0. */
static inline unsigned highest_bit(uint64_t bits) {
    return 63 - (unsigned)__builtin_clzll(bits);
}

static inline uint64_t lowest_bits(unsigned count) {
    return count >= 64 ? UINT64_MAX : (UINT64_C(1) << count) - 1;
}

#endif
