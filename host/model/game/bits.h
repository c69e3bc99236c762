/* The types of positions and moves, which are both bit masks, and helpers for such masks. */
#ifndef CHIPS_MODEL_GAME_BITS_H
#define CHIPS_MODEL_GAME_BITS_H

#include <stdint.h>

typedef uint64_t position_t;
typedef uint64_t move_t;

/* The first x86-64 processors have no instruction for this, so the builtin would be a slow call
 * there. In a function that is compiled for later ones (base/wide.h), GCC turns these lines into
 * it. */
static inline unsigned count_bits(uint64_t bits) {
    bits -= bits >> 1 & 0x5555555555555555;
    bits = (bits & 0x3333333333333333) + (bits >> 2 & 0x3333333333333333);
    bits = (bits + (bits >> 4)) & 0x0f0f0f0f0f0f0f0f;
    return (unsigned)(bits * 0x0101010101010101 >> 56);
}

/* `bits` must not be 0. */
static inline unsigned highest_bit(uint64_t bits) {
    return 63 - (unsigned)__builtin_clzll(bits);
}

static inline uint64_t lowest_bits(unsigned count) {
    return count >= 64 ? UINT64_MAX : (UINT64_C(1) << count) - 1;
}

#endif
