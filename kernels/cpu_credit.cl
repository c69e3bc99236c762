/* Training in the CPU shape: once a block's scores are known, its trail gets the credit. The steps
 * of games that are over land on tallies that the host ignores. */
#include "cpu_block.cl"

/* Four games' keys are all read before any tally is written, so that no load waits to learn a
 * store's address. */
STAGE void add_rewards(const struct games *games, __global ulong *tallies) {
    __global const struct block *block = games->block;
    uint steps = games->trail_steps;
    for (size_t i = 0; steps && i < CPU_BLOCK; i += 4) {
        ulong reward0 = block->reward[i], reward1 = block->reward[i + 1];
        ulong reward2 = block->reward[i + 2], reward3 = block->reward[i + 3];
        for (__global const union shorts *keys = block->trail; keys < block->trail + steps;
             keys++) {
            ulong four = keys->fours[i / 4];
            size_t key0 = four & 0xffff, key1 = (uint)four >> 16, key2 = four >> 32 & 0xffff,
                   key3 = four >> 48;
            tallies[key0] += reward0;
            tallies[key1] += reward1;
            tallies[key2] += reward2;
            tallies[key3] += reward3;
        }
    }
    for (uint i = 0, length = games->trail_length; i < length; i++) {
        ulong entry = block->listed_trail[i];
        tallies[entry >> NUMBER_BITS] += block->reward[entry % CPU_BLOCK];
    }
}

INLINE void set_rewards(const struct games *games, ulong per_visit, ulong per_point) {
    __global struct block *block = games->block;
    __global const ulong *scores = TABLE(ulong, games->tables, games->piece->scores);
    uint begin = games->begin, end = games->end;
    if (end - begin == CPU_BLOCK) {
        EACH_GAME(i) {
            block->reward[i] = per_visit + per_point * scores[block->node.at[i]];
        }
        return;
    }
    for (uint i = 0; i < CPU_BLOCK; i++)
        block->reward[i] =
            i >= begin && i < end ? per_visit + per_point * scores[block->node.at[i]] : 0;
}

STAGE void credit_trail(const struct games *games, __global ulong *counters) {
    __global ulong *tallies = counters + games->piece->first_tally;
    if (games->piece->packs_tallies) {
        set_rewards(games, 1, 1UL << PACKED_VISIT_BITS);
        add_rewards(games, tallies);
        return;
    }
    for (uint is_score = 0; is_score < 2; is_score++) {
        set_rewards(games, !is_score, is_score);
        add_rewards(games, tallies + is_score * games->piece->tallies);
    }
}
