/* SIMD arithmetic for the CPU kernel: the Philox generator on eight counters at once, and
 * multiplication of random fractions. A fraction is split into 16-bit "limbs", the digits of a long
 * multiplication, so that a vector holds as many games as it can. */
#include "layout.h"

/* These kernels are vector code already. Without the hint, Intel's CPU runtime spends minutes
 * vectorising them again, across work-items. */
#define VECTOR_KERNEL __kernel __attribute__((vec_type_hint(ulong8)))

/* Random123's own round templates, instantiated for vectors. A word sits in the low half of a
 * 64-bit lane, where SIMD multipliers want it. The high half is junk that no later step reads. */
#define PHILOX_M4xLanes_0 PHILOX_M4x32_0
#define PHILOX_M4xLanes_1 PHILOX_M4x32_1
#define PHILOX_WLanes_0 (ulong) PHILOX_W32_0
#define PHILOX_WLanes_1 (ulong) PHILOX_W32_1
#define PHILOX4xLanes_DEFAULT_ROUNDS 10
#define LOW_WORD 0xffffffffUL

INLINE ulong8 mulhiloLanes(uint multiplier, ulong8 words, ulong8 *high) {
    ulong8 product = (words & LOW_WORD) * (ulong)multiplier;
    *high = product >> 32;
    return product;
}

/* clang-format off */
_r123array_tpl(2, Lanes, ulong8)
_r123array_tpl(4, Lanes, ulong8)
_philox4xWbumpkey_tpl(Lanes)
_philox4xWround_tpl(Lanes, ulong8)
_philoxNxW_tpl(4, 2, Lanes, ulong8)

typedef philox4xLanes_ctr_t lane_words;
/* clang-format on */

INLINE lane_words philox_lanes(lane_words counter, uint key0, uint key1) {
    philox4xLanes_key_t key = {{(ulong8)(key0), (ulong8)(key1)}};
    return philox4xLanes_R(philox4xLanes_rounds, counter, key);
}

/* stream_quad() for the eight quads base + offsets. All must have the same high 32 bits as
 * `base`. */
INLINE lane_words stream_lanes(struct stream stream, ulong base, ulong8 offsets,
                               uint counter_word) {
    lane_words counter = {{(ulong8)(stream.purpose), base + offsets,
                           (ulong8)(counter_word | stream.seat << 24), (ulong8)(base >> 32)}};
    return philox_lanes(counter, (uint)stream.seed, (uint)(stream.seed >> 32));
}

#define FIRST_EIGHT ((ulong8)(0, 1, 2, 3, 4, 5, 6, 7))

/* A "row" is a SIMD vector with a ushort for each of ROW games, and a pair_row is the same bits
 * seen as uints. OpenCL C's own vectors stop at 16 elements, so AVX-512 uses Clang's vector
 * extension. Every driver for such processors is built on Clang. */
#if defined(__AVX512BW__) && defined(__clang__)
#define ROW 32
typedef ushort row __attribute__((ext_vector_type(ROW)));
typedef uint wide_row __attribute__((ext_vector_type(ROW)));
typedef uint16 pair_row;
#define widen(lanes) __builtin_convertvector(lanes, wide_row)
#define to_row(lanes) __builtin_convertvector(lanes, row)
#define as_row(pairs) __builtin_astype(pairs, row)
#define as_pairs(lanes) __builtin_astype(lanes, pair_row)
#define fold(lanes, by) ((lanes).lo by(lanes).hi)
#else
#define ROW 16
typedef ushort16 row;
typedef uint8 pair_row;
#define widen convert_uint16
#define as_row as_ushort16
#define as_pairs as_uint8
#define fold(lanes, by) (lanes)

/* Comparison results are converted with to_row(), and never with as_row(). With as_row(), LLVM
 * widens a vector of single bits with zeros, and Oclgrind 21.10 makes 255 of each true one. This
 * kernel is enough to show it: o[0] = a[0] - as_ushort16(a[1] < a[2]). */
#define to_row convert_ushort16
#endif

/* A pointer to a constant multiplier, volatile so that it is read from memory each time. LLVM only
 * emits the one-instruction form of a 16-bit high multiply when it sees both operands widened
 * beside it; with a constant it takes seven. */
typedef volatile __global const row *factor;

#if defined(__AVX2__) && defined(__clang__)
/* The builtin below takes signed lanes up to Clang 21, and unsigned ones from Clang 22. */
#if __clang_major__ >= 22
typedef ushort builtin_row __attribute__((ext_vector_type(ROW)));
#else
typedef short builtin_row __attribute__((ext_vector_type(ROW)));
#endif
#if ROW == 32
#define PMULHUW __builtin_ia32_pmulhuw512
#else
#define PMULHUW __builtin_ia32_pmulhuw256
#endif
#define high_product(a, b)                                                                         \
    as_row(PMULHUW(__builtin_astype(a, builtin_row), __builtin_astype(b, builtin_row)))
#else
#define high_product(a, b) to_row(widen(a) * widen(b) >> 16)
#endif

INLINE row blend(row mask, row if_set, row if_clear) {
    return (mask & if_set) | (~mask & if_clear);
}

/* One limb of a long multiplication: multiplies it, adds the carry, and returns the next carry. */
INLINE row multiply_limb(row *limb, row by, row carry) {
    row high = high_product(*limb, by);
    *limb = *limb * by + carry;
    return high - to_row(*limb < carry);
}

/* stream_take_face() for a row of words. */
INLINE row take_digit(row *high, row *low, row radix) {
    row carry = high_product(*low, radix);
    *low *= radix;
    return multiply_limb(high, radix, carry);
}

INLINE bool any_lane(row flags) {
    ulong4 words = as_ulong4(fold(flags, |));
    ulong2 half_words = words.lo | words.hi;
    return (half_words.x | half_words.y) != 0;
}

INLINE uint sum_lanes(row lanes) {
    ushort16 sixteen = fold(lanes, +);
    ushort8 eight = sixteen.lo + sixteen.hi;
    ushort4 four = eight.lo + eight.hi;
    return four.x + four.y + four.z + four.w;
}

INLINE ulong sum_pairs(pair_row lanes) {
#if ROW == 32
    ulong8 eight = convert_ulong8(lanes.lo) + convert_ulong8(lanes.hi);
#else
    ulong8 eight = convert_ulong8(lanes);
#endif
    ulong4 four = eight.lo + eight.hi;
    return four.x + four.y + four.z + four.w;
}

/* The self-test: runs Philox on a counter of four words and a key of two for each work-item. The
 * host compares the answers with Random123's published ones. */
VECTOR_KERNEL void known_answers(__global const uint *given, __global uint *answers) {
    given += 6 * get_global_id(0);
    lane_words counter = {
        {(ulong8)(given[0]), (ulong8)(given[1]), (ulong8)(given[2]), (ulong8)(given[3])}};
    lane_words words = philox_lanes(counter, given[4], given[5]);
    uint4 answer = (uint4)(words.v[0].s0, words.v[1].s3, words.v[2].s4, words.v[3].s7);
    vstore4(answer, get_global_id(0), answers);
}

/* The benchmark's ceiling: draws two words for each game and only sums them, to time Philox
 * alone. */
VECTOR_KERNEL void philox_probe(__global const uint *key, __global uint *sums) {
    struct stream stream = {upsample(key[1], key[0]), 0};
    ulong base = get_global_id(0) * PHILOX_PROBE_QUADS;
    ulong8 sum = 0;
    for (uint word = 0; word < 2; word++)
        for (ulong quad = 0; quad < PHILOX_PROBE_QUADS; quad += 8) {
            lane_words words = stream_lanes(stream, base, FIRST_EIGHT + quad, word);
            sum += words.v[0] + words.v[1] + words.v[2] + words.v[3];
        }
    ulong4 four = sum.lo + sum.hi;
    sums[get_global_id(0)] = (uint)(four.x + four.y + four.z + four.w);
}
