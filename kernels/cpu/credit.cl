/* Training on the CPU: once a block's games are over, adds each game's score to the tallies that it
 * visited. A game that finishes early keeps being stepped with its block, but those steps land on
 * tallies that the host ignores. */
#include "cpu/shuffle.cl"

/* Adds each game's reward, which is looked up by its end, to all the tallies on its trail. Four
 * games' keys are all read before any tally is written, so that no load waits to learn a store's
 * address. */
STAGE void add_rewards(const struct games *games, __global const ulong *rewards,
                       __global ulong *tallies) {
    __global struct block *block = games->block;
    __global ulong *by_step = is_shuffled(games->tables.walks) ? block->tallies_by_chips : tallies;
    uint steps = games->trail_steps;
    for (size_t i = 0; steps && i < CPU_BLOCK; i += 8) {
        ulong reward[8];
#pragma unroll
        for (size_t game = 0; game < 8; game++)
            reward[game] = rewards[block->node.at[i + game]];
#pragma nounroll
        for (__global const union shorts *keys = block->trail; keys < block->trail + steps; keys++)
#pragma unroll
            for (size_t first = 0; first < 8; first += 4) {
                __global const ushort *key = &keys->at[i + first];
                size_t key0 = key[0], key1 = key[1], key2 = key[2], key3 = key[3];
                by_step[key0] += reward[first];
                by_step[key1] += reward[first + 1];
                by_step[key2] += reward[first + 2];
                by_step[key3] += reward[first + 3];
            }
    }
    for (uint i = 0, length = games->trail_length; i < length; i++) {
        ulong entry = block->listed_trail[i];
        tallies[entry >> NUMBER_BITS] += rewards[block->node.at[entry % CPU_BLOCK]];
    }
}

/* Credits the block's games: in one pass for packed tallies, or one for visits and one for
 * scores. */
static void credit_trail(const struct games *games, __global ulong *counters) {
    __global const struct piece *piece = games->piece;
    uint ends = games->tables.walks->ends;
    /* Games that are not wanted get the reward after the last end's, which is 0. */
    for (uint i = 0; games->end - games->begin < CPU_BLOCK && i < CPU_BLOCK; i++)
        if (i < games->begin || i >= games->end)
            games->block->node.at[i] = (ushort)ends;
    for (uint part = 0; part < (piece->packs_tallies ? 1 : 2); part++)
        add_rewards(games, TABLE(ulong, games->tables, piece->rewards) + part * (ends + 1),
                    counters + piece->first_tally + part * piece->tallies);
}

/* Steps made by cpu/shuffle.cl know no nodes, so they are tallied by the flipped chips. These two
 * functions clear those tallies before a piece, and add them to their nodes' tallies after it. */
static void clear_shuffled_tallies(const struct games *games) {
    for (uint shut = 0; shut < games->tables.walks->shuffle_positions; shut++)
        games->block->tallies_by_chips[shut] = 0;
}

static void add_shuffled_tallies(const struct games *games, __global ulong *counters) {
    __global const struct walk *walk = games->tables.walks;
    __global const uint *node_of = TABLE(uint, games->tables, walk->shuffle_nodes);
    for (uint shut = 0; shut < walk->shuffle_positions; shut++)
        counters[games->piece->first_tally + node_of[shut]] += games->block->tallies_by_chips[shut];
}
