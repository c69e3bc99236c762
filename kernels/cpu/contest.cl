/* Compares the walks of a block with each other on the CPU, for CONTEST_PAIRS and CONTEST_MATCH.
 * The block's `best` and `leaders` carry the earlier walks' results to the later ones. */
#include "cpu/block.cl"
#include "pairs.cl"

/* add_difference() in SIMD, for a whole block. The ends must be the scores themselves and below
 * 2^13, so that a lane's sum of squares fits in 32 bits. */
INLINE void add_small_differences(__global const struct block *block, struct pair *pair) {
    row better = 0, worse = 0;
    pair_row even = 0, odd = 0;
    EACH_ROW(r) {
        row end = block->node.rows[r], against = block->best.rows[r],
            is_better = to_row(end < against);
        pair_row distances = as_pairs(blend(is_better, against - end, end - against));
        better -= is_better;
        worse -= to_row(end > against);
        even += (distances & 0xffffU) * (distances & 0xffffU);
        odd += (distances >> 16) * (distances >> 16);
    }
    pair->counter[PAIR_BETTER] = sum_lanes(better);
    pair->counter[PAIR_WORSE] = sum_lanes(worse);
    pair->counter[PAIR_SQUARES] = sum_pairs(even) + sum_pairs(odd);
}

/* Updates each match's best end and leaders with the turn that the current seat has played. */
STAGE void update_standings(const struct games *games) {
    __global struct block *block = games->block;
    ushort own = (ushort)(1 << games->stream.seat), can_tie = games->piece->shut_wins ? 0 : 0xffff;
    bool is_first = own == 1;
    EACH_ROW(r) {
        row end = block->node.rows[r], best = is_first ? (row)(0xffff) : block->best.rows[r];

        row leads = to_row(end < best),
            ties = to_row(end == best) & (to_row(end != (ushort)0) | can_tie);
        block->best.rows[r] = blend(leads, end, best);
        block->leaders.rows[r] = blend(leads, (row)(own), block->leaders.rows[r] | (ties & own));
    }
}

/* Adds the differences between this walk's scores and the first walk's to its PAIR_COUNTERS. */
STAGE void compare_ends(const struct games *games, __global const struct walk *walk,
                        __global ulong *counters) {
    __global struct block *block = games->block;
    struct pair pair = {{0}};
    if (!games->piece->scores && walk->ends <= 1 << 13 && games->end - games->begin == CPU_BLOCK)
        add_small_differences(block, &pair);
    else
        for (uint i = games->begin; i < games->end; i++)
            add_difference(&pair, games->tables, games->piece->scores, block->node.at[i],
                           block->best.at[i]);
    for (uint i = 0; i < PAIR_COUNTERS; i++)
        counters[walk->first_counter + walk->ends + i] += pair.counter[i];
}

/* Saves the first line-up's outcomes in `best`, for the later walks to be compared with. */
STAGE void keep_first_outcomes(const struct games *games, __global const struct walk *walk) {
    __global struct block *block = games->block;
    if (walk->first_outcomes) {
        look_up(&block->best, TABLE(ushort, games->tables, walk->first_outcomes), &block->node);
        return;
    }
    EACH_ROW(r) {
        block->best.rows[r] = block->node.rows[r];
    }
}

/* Counts a later walk's games by its own end and the first line-up's outcome together. */
STAGE void count_crossed_ends(const struct games *games, uint ends, __global ulong *counters) {
    __global struct block *block = games->block;
    if (games->end - games->begin < CPU_BLOCK) {
        for (uint i = games->begin; i < games->end; i++)
            counters[block->best.at[i] * ends + block->node.at[i]]++;
        return;
    }
    EACH_ROW(r) {
        set_index(&block->wide_index, r, block->best.rows[r], ends, block->node.rows[r]);
    }
#pragma unroll 8
    for (size_t i = 0; i < CPU_BLOCK; i++)
        counters[block->wide_index.at[i]]++;
}
