/* The CPU shape's arithmetic: Philox on eight counters at once, and fractions in 16-bit limbs. */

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

/* stream_quad() for eight quads, at `offsets` from a base that they share their high word with. */
INLINE lane_words stream_lanes(struct stream stream, ulong base, ulong8 offsets, uint place) {
    lane_words counter = {
        {(ulong8)(stream.purpose), base + offsets, (ulong8)(place), (ulong8)(base >> 32)}};
    return philox_lanes(counter, (uint)stream.seed, (uint)(stream.seed >> 32));
}

#define FIRST_EIGHT ((ulong8)(0, 1, 2, 3, 4, 5, 6, 7))

/* Sixteen games' worth of something. */
#define ROW 16
#define ROW_AT(array, i) ((array).row[(i) / ROW])

/* A multiplier is read from memory each time. LLVM only emits the one-instruction form of a 16-bit
 * high multiply when it sees both operands widened beside it; with a constant it takes seven. */
typedef volatile __global const ushort16 *factor;

INLINE ushort16 high_product(ushort16 a, ushort16 b) {
    return convert_ushort16(convert_uint16(a) * convert_uint16(b) >> 16);
}

/* Not as_ushort16(): LLVM then widens a vector of single bits with zeros, and Oclgrind 21.10 makes
 * 255 of each true one. `o[0] = a[0] - as_ushort16(a[1] < a[2])` is enough to show that. */
#define to_mask convert_ushort16

/* One limb of a long multiplication: multiplies it, adds the carry, and returns the next carry. */
INLINE ushort16 multiply_limb(ushort16 *limb, ushort16 by, ushort16 carry) {
    ushort16 high = high_product(*limb, by);
    *limb = *limb * by + carry;
    return high - to_mask(*limb < carry);
}

/* stream_take_face() for a row of words. */
INLINE ushort16 take_digit(ushort16 *high, ushort16 *low, ushort16 radix) {
    ushort16 carry = high_product(*low, radix);
    *low *= radix;
    return multiply_limb(high, radix, carry);
}

INLINE bool any_lane(short16 flags) {
    ulong4 words = as_ulong4(flags);
    ulong2 half_words = words.lo | words.hi;
    return (half_words.x | half_words.y) != 0;
}

__kernel void known_answers(__global const uint *given, __global uint *answers) {
    given += 6 * get_global_id(0);
    lane_words counter = {
        {(ulong8)(given[0]), (ulong8)(given[1]), (ulong8)(given[2]), (ulong8)(given[3])}};
    lane_words words = philox_lanes(counter, given[4], given[5]);
    uint4 answer = (uint4)(words.v[0].s0, words.v[1].s3, words.v[2].s4, words.v[3].s7);
    vstore4(answer, get_global_id(0), answers);
}

__kernel void philox_probe(__global uint *sums, ulong seed) {
    struct stream stream = {seed, 0};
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
