/* The CPU shape's short cut for two ordinary dice and a policy that never picks at random: five
 * rolls in one lookup and three in a second. The few games that last longer take the general walk.
 */

/* From four faces as a number in base 6, two totals as a number in base 11. With the faces written
 * as differences of quotients, 11 * (a + b) + (c + d) comes to this. */
INLINE ushort16 totals_of_two(__global struct block *block, ushort16 faces) {
    ushort16 abc = high_product(faces, factor_of(block, OVER_6));
    ushort16 ab = high_product(faces, factor_of(block, OVER_36));
    ushort16 a = ab * (ushort)43 >> 8; /* 43 / 256 is near enough to 1 / 6 below 36. */
    return faces + (ushort)5 * (ab - abc - (ushort)11 * a);
}

/* major * 1331 + minor, in the order of LANE_IN(): the even lanes, then the odd ones. Widening them
 * in their own order would take shuffles. Both are below 2^15, and masks that say so get a faster
 * multiply. */
INLINE uint16 times_triples(ushort16 major, ushort16 minor) {
    uint8 majors = as_uint8(major), minors = as_uint8(minor);
    return (uint16)((majors & 0x7fffU) * TRIPLES_2D6 + (minors & 0xffffU),
                    (majors >> 16 & 0x7fffU) * TRIPLES_2D6 + (minors >> 16));
}

#define LANE_IN(row, lane) ((row) + (lane) / 2 + (lane) % 2 * (ROW / 2))

static void begin_composed(__global struct block *block, uint outcomes) {
    for (uint high = 0; high <= outcomes; high++) {
        __global uint *pairs =
            block->ending_pairs + ((high < outcomes ? high : STILL_PLAYING) << 8);
        for (uint low = 0; low < outcomes; low++)
            pairs[low] = 0;
        pairs[STILL_PLAYING] = 0;
    }
}

static void end_composed(__global struct block *block, uint outcomes, __global ulong *counters) {
    for (uint outcome = 0; outcome < outcomes; outcome++) {
        ulong games = 0;
        for (uint i = 0; i <= outcomes; i++) {
            uint other = i < outcomes ? i : STILL_PLAYING;
            games += block->ending_pairs[outcome << 8 | other];
            games += block->ending_pairs[other << 8 | outcome];
        }
        counters[outcome] += games;
    }
}

/* Leaves the first five rolls of a row's games in `lead`, and the next three in `triple`. Returns
 * whether one of the words may have to be rejected. */
INLINE bool roll_eight(__global struct block *block, size_t i, ushort suspect,
                       __global union words *lead, __global union shorts *triple) {
    ushort16 high = ROW_AT(block->limb[0], i), low = ROW_AT(block->limb[1], i);
    ushort16 one = totals_of_two(block, take_digit(&high, &low, factor_of(block, BY_1296)));
    ushort16 two = totals_of_two(block, take_digit(&high, &low, factor_of(block, BY_1296)));
    ushort16 last = total_of_one(block, take_digit(&high, &low, factor_of(block, BY_36)));
    ushort16 left = high;
    ROW_AT(*lead, i) = times_triples(one, two * (ushort)TOTALS_2D6 + last);

    high = ROW_AT(block->limb[2], i), low = ROW_AT(block->limb[3], i);
    two = totals_of_two(block, take_digit(&high, &low, factor_of(block, BY_1296)));
    last = total_of_one(block, take_digit(&high, &low, factor_of(block, BY_36)));
    take_digit(&high, &low, factor_of(block, BY_1296));
    ROW_AT(*triple, i) = two * (ushort)TOTALS_2D6 + last;
    return any_lane(min(left, high) <= suspect);
}

static void roll_block(const struct games *games, __global union words *lead,
                       __global union shorts *triple) {
    __global struct block *block = games->block;
    ushort suspect = (ushort)(games->layout->batch.reject_below >> 16);
    __global union shorts *rows = &block->spare[0];
    size_t suspects = 0;
    draw(games, SEQUENCE_DICE, 0, 0);
    draw(games, SEQUENCE_DICE, 1, 2);
    EACH_ROW(i, CPU_BLOCK) {
        if (roll_eight(block, i, suspect, lead, triple))
            rows->at[suspects++] = (ushort)i;
    }
    for (size_t i = 0; i < suspects; i++) {
        redraw_rejected(games, 0, 0, rows->at[i]);
        redraw_rejected(games, 1, 2, rows->at[i]);
        roll_eight(block, rows->at[i], suspect, lead, triple);
    }
}

/* Counts the endings two at a time, and lists the games that are still playing. */
static void count_endings(struct games *games, __global const union shorts *reached) {
    __global struct block *block = games->block;
    __global uint *pairs = block->ending_pairs;
    __global union shorts *open = &block->spare[0];
    size_t open_end = 0;
    for (uint i = 0; i < CPU_BLOCK / 8; i++) {
        ulong eight = block->ending.eights[i];
        pairs[eight & 0xffff]++;
        pairs[eight >> 16 & 0xffff]++;
        pairs[eight >> 32 & 0xffff]++;
        pairs[eight >> 48]++;
        open->at[open_end] = (ushort)i;
        open_end += (eight & STILL_PLAYING * 0x0101010101010101UL) != 0;
    }
    uint listed = 0;
    for (size_t i = 0; i < open_end; i++) {
        uint first = open->at[i] * 8;
#pragma unroll
        for (uint lane = 0; lane < 8; lane++) {
            block->number.at[listed] = (ushort)(first + lane);
            listed += block->ending.at[first + lane] / STILL_PLAYING;
        }
    }
    for (uint i = 0; i < listed; i++)
        block->node.at[i] = reached->at[block->number.at[i]];
    set_listed(games, listed);
}

/* Plays a whole block. Most of its games stay counted in `ending_pairs` until end_composed(). */
static void compose_block(struct games *games, __global ulong *counters) {
    __global struct block *block = games->block;
    __global const ushort *lead = TABLE(ushort, games->layout, TABLE_LEAD);
    __global const uchar *triples = TABLE(uchar, games->layout, TABLE_TRIPLE);
    __global union shorts *triple = &block->spare[2], *reached = &block->spare[3];
    __global union words *index = &block->composed_index;
    ushort outcomes = (ushort)games->layout->outcomes;

    games->listed = CPU_BLOCK;
    roll_block(games, index, triple);
    EACH_ENTRY(i, CPU_BLOCK) {
        reached->at[i] = lead[index->at[LANE_IN(i_row, i_lane)]];
    }
    EACH_ROW(i, CPU_BLOCK) {
        /* Games that are over all read the start of their row, which spares the cache the rest. */
        ushort16 node = ROW_AT(*reached, i);
        ushort16 rolls = ROW_AT(*triple, i) & to_mask(node >= outcomes);
        ROW_AT(*index, i) = times_triples(node, rolls);
    }
    EACH_ENTRY(i, CPU_BLOCK) {
        block->ending.at[i] = triples[index->at[LANE_IN(i_row, i_lane)]];
    }
    count_endings(games, reached);

    uint late = games->listed;
    __global union trail_shorts *late_numbers = &block->trail_number;
    EACH_ROW(i, late) {
        ROW_AT(*late_numbers, i) = ROW_AT(block->number, i);
    }
    walk(games, LEAD_ROLLS);
    for (uint i = 0; i < late; i++)
        counters[block->outcome.at[late_numbers->at[i]]]++;
}
