/* Compares the automata of a block with each other on the CPU, for CONTEST_PAIRS and CONTEST_MATCH.
 * The block's `best` and `leaders` carry the earlier automata's results to the later ones. */
#include "cpu/block.cl"
#include "pairs.cl"

/* add_difference() in SIMD, for a whole block. The terminal states must be the scores themselves
 * and below 2^13, so that a lane's sum of squares fits in 32 bits. */
INLINE void add_small_differences(__global const struct block *block, struct pair *pair) {
    row better = 0;
    row worse = 0;
    pair_row even = 0;
    pair_row odd = 0;
    EACH_ROW(r) {
        row terminal = block->node.rows[r];
        row against = block->best.rows[r];
        row is_better = to_row(terminal < against);
        pair_row distances = as_pairs(blend(is_better, against - terminal, terminal - against));
        better -= is_better;
        worse -= to_row(terminal > against);
        even += (distances & 0xffffU) * (distances & 0xffffU);
        odd += (distances >> 16) * (distances >> 16);
    }
    pair->counter[PAIR_BETTER] = sum_lanes(better);
    pair->counter[PAIR_WORSE] = sum_lanes(worse);
    pair->counter[PAIR_SQUARES] = sum_pairs(even) + sum_pairs(odd);
}

/* Updates each match's best terminal state and leaders with the turn that the current seat has
 * played. */
STAGE void update_standings(const struct games *games) {
    __global struct block *block = games->block;
    ushort own = (ushort)(1 << games->stream.seat);
    ushort can_tie = games->task->shut_wins ? 0 : 0xffff;
    bool is_first = own == 1;
    EACH_ROW(r) {
        row terminal = block->node.rows[r];
        row best = is_first ? (row)(0xffff) : block->best.rows[r];

        row leads = to_row(terminal < best);
        row ties = to_row(terminal == best) & (to_row(terminal != (ushort)0) | can_tie);
        block->best.rows[r] = blend(leads, terminal, best);
        block->leaders.rows[r] = blend(leads, (row)(own), block->leaders.rows[r] | (ties & own));
    }
}

/* Adds the differences between this automaton's scores and the first automaton's to its
 * PAIR_COUNTERS. */
STAGE void compare_terminals(const struct games *games, __global const struct automaton *automaton,
                             __global ulong *counters) {
    __global struct block *block = games->block;
    struct pair pair = {{0}};
    if (!games->task->scores && automaton->terminals <= 1 << 13 &&
        games->end - games->begin == CPU_BLOCK)
        add_small_differences(block, &pair);
    else
        for (uint i = games->begin; i < games->end; i++)
            add_difference(&pair, games->tables, games->task->scores, block->node.at[i],
                           block->best.at[i]);
    for (uint i = 0; i < PAIR_COUNTERS; i++)
        counters[automaton->first_counter + automaton->terminals + i] += pair.counter[i];
}

/* Saves the first line-up's outcomes in `best`, for the later automata to be compared with. */
STAGE void keep_first_outcomes(const struct games *games,
                               __global const struct automaton *automaton) {
    __global struct block *block = games->block;
    if (automaton->first_outcomes) {
        look_up(&block->best, TABLE(ushort, games->tables, automaton->first_outcomes),
                &block->node);
        return;
    }
    EACH_ROW(r) {
        block->best.rows[r] = block->node.rows[r];
    }
}

/* Counts a later automaton's games by its own terminal state and the first line-up's outcome
 * together. */
STAGE void count_crossed_terminals(const struct games *games, uint terminals,
                                   __global ulong *counters) {
    __global struct block *block = games->block;
    if (games->end - games->begin < CPU_BLOCK) {
        for (uint i = games->begin; i < games->end; i++)
            counters[block->best.at[i] * terminals + block->node.at[i]]++;
        return;
    }
    EACH_ROW(r) {
        set_index(&block->wide_index, r, block->best.rows[r], terminals, block->node.rows[r]);
    }
#pragma unroll 8
    for (size_t i = 0; i < CPU_BLOCK; i++)
        counters[block->wide_index.at[i]]++;
}
