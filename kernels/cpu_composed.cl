/* The CPU shape's short cut for two ordinary dice and a policy that never picks at random: five
 * rolls in one lookup and three in a second. The few games that last longer take the general walk.
 */

/* From two faces as a number in base 6, their total (less 2). */
INLINE ushort16 total_of_one(__global struct block *block, ushort16 faces) {
    return faces - (ushort)5 * high_product(faces, factor_of(block, OVER_6));
}

/* From four faces as a number in base 6, two totals as a number in base 11. With the faces written
 * as differences of quotients, 11 * (a + b) + (c + d) comes to this. */
INLINE ushort16 totals_of_two(__global struct block *block, ushort16 faces) {
    ushort16 abc = high_product(faces, factor_of(block, OVER_6));
    ushort16 ab = high_product(faces, factor_of(block, OVER_36));
    ushort16 a = high_product(faces, factor_of(block, OVER_216)) >> 3;
    return faces + (ushort)5 * (ab - abc - (ushort)11 * a);
}

static void begin_composed(__global struct block *block, uint outcomes) {
    block->factor[BY_36] = (ushort16)(36);
    block->factor[BY_1296] = (ushort16)(1296);
    /* 2^16 / 6, 2^16 / 36 and 2^19 / 216, rounded up: exact quotients for all numbers below 1296.
     */
    block->factor[OVER_6] = (ushort16)(10923);
    block->factor[OVER_36] = (ushort16)(1821);
    block->factor[OVER_216] = (ushort16)(2428);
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

/* Leaves the first five rolls of each game in `index`, and the next three in `triple`. */
static void roll_eight(const struct games *games, __global ushort *triple) {
    __global struct block *block = games->block;
    draw_dice(games, 0, 0);
    draw_dice(games, 1, 2);
    EACH_ROW(i, CPU_BLOCK) {
        ushort16 high = ROW_AT(ushort, block->limb[0], i), low = ROW_AT(ushort, block->limb[1], i);
        ushort16 one = totals_of_two(block, take_digit(&high, &low, factor_of(block, BY_1296)));
        ushort16 two = totals_of_two(block, take_digit(&high, &low, factor_of(block, BY_1296)));
        ushort16 last = total_of_one(block, take_digit(&high, &low, factor_of(block, BY_36)));
        ROW_AT(uint, block->index, i) =
            convert_uint16(one) * TRIPLES_2D6 + convert_uint16(two * (ushort)TOTALS_2D6 + last);

        high = ROW_AT(ushort, block->limb[2], i), low = ROW_AT(ushort, block->limb[3], i);
        two = totals_of_two(block, take_digit(&high, &low, factor_of(block, BY_1296)));
        last = total_of_one(block, take_digit(&high, &low, factor_of(block, BY_36)));
        ROW_AT(ushort, triple, i) = two * (ushort)TOTALS_2D6 + last;
    }
}

/* Counts the endings two at a time, and lists the games that are still playing. */
static void count_endings(struct games *games, __global const ushort *reached) {
    __global struct block *block = games->block;
    __global const ulong *eights = (__global const ulong *)block->ending;
    __global uint *pairs = block->ending_pairs, *open = block->index, *open_end = open;
    for (uint i = 0; i < CPU_BLOCK / 8; i++) {
        ulong eight = eights[i];
        pairs[eight & 0xffff]++;
        pairs[eight >> 16 & 0xffff]++;
        pairs[eight >> 32 & 0xffff]++;
        pairs[eight >> 48]++;
        *open_end = i;
        open_end += (eight & STILL_PLAYING * 0x0101010101010101UL) != 0;
    }
    uint listed = 0;
    for (; open < open_end; open++) {
        uint first = *open * 8;
#pragma unroll
        for (uint lane = 0; lane < 8; lane++) {
            block->number[listed] = (ushort)(first + lane);
            listed += block->ending[first + lane] / STILL_PLAYING;
        }
    }
    for (uint i = 0; i < listed; i++)
        block->node[i] = reached[block->number[i]];
    set_listed(games, listed);
}

/* Plays a whole block. Most of its games stay counted in `ending_pairs` until end_composed(). */
static void compose_block(struct games *games, __global ulong *counters) {
    __global struct block *block = games->block;
    __global const ushort *lead = TABLE(ushort, games->layout, TABLE_LEAD);
    __global const uchar *triples = TABLE(uchar, games->layout, TABLE_TRIPLE);
    __global ushort *triple = block->spare[2], *reached = block->spare[3];
    ushort outcomes = (ushort)games->layout->outcomes;

    games->listed = CPU_BLOCK;
    roll_eight(games, triple);
    EACH_ENTRY(i, CPU_BLOCK) {
        reached[i] = lead[block->index[i]];
    }
    EACH_ROW(i, CPU_BLOCK) {
        /* Games that are over all read the start of their row, which spares the cache the rest. */
        ushort16 node = ROW_AT(ushort, reached, i);
        ushort16 rolls = ROW_AT(ushort, triple, i) & as_ushort16(node >= outcomes);
        ROW_AT(uint, block->index, i) = convert_uint16(node) * TRIPLES_2D6 + convert_uint16(rolls);
    }
    EACH_ENTRY(i, CPU_BLOCK) {
        block->ending[i] = triples[block->index[i]];
    }
    count_endings(games, reached);

    uint late = games->listed;
    __global ushort *late_numbers = block->trail_number;
    EACH_ROW(i, late) {
        ROW_AT(ushort, late_numbers, i) = ROW_AT(ushort, block->number, i);
    }
    walk(games, LEAD_ROLLS);
    for (uint i = 0; i < late; i++)
        counters[block->outcome[late_numbers[i]]]++;
}
