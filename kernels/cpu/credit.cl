/* Training on the CPU: once a block's games are over, adds each game's score to the tallies that it
 * visited. A game that finishes early keeps being stepped with its block, but those steps land on
 * tallies that the host ignores. */
#include "cpu/shuffle.cl"

/* Adds each game's reward, which is looked up by its terminal state, to all the tallies on its
 * trail. Four games' keys are all read before any tally is written, so that no load waits to learn
 * a store's address. */
STAGE void add_rewards(const struct games *games, __global const ulong *rewards,
                       __global ulong *tallies) {
    __global struct block *block = games->block;
    __global ulong *by_step =
        is_shuffled(games->tables.automata) ? block->tallies_by_chips : tallies;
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
                size_t key0 = key[0];
                size_t key1 = key[1];
                size_t key2 = key[2];
                size_t key3 = key[3];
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
    __global const struct task *task = games->task;
    uint terminals = games->tables.automata->terminals;
    /* Games that are not wanted get the reward after the last terminal state's, which is 0. */
    for (uint i = 0; games->end - games->begin < CPU_BLOCK && i < CPU_BLOCK; i++)
        if (i < games->begin || i >= games->end)
            games->block->node.at[i] = (ushort)terminals;
    for (uint part = 0; part < (task->packs_tallies ? 1 : 2); part++)
        add_rewards(games, TABLE(ulong, games->tables, task->rewards) + part * (terminals + 1),
                    counters + task->first_tally + part * task->tallies);
}

/* Steps made by cpu/shuffle.cl know no nodes, so they are tallied by the flipped chips. These two
 * functions clear those tallies before a task, and add them to their nodes' tallies after it. */
static void clear_shuffled_tallies(const struct games *games) {
    for (uint shut = 0; shut < games->tables.automata->shuffles.positions; shut++)
        games->block->tallies_by_chips[shut] = 0;
}

static void add_shuffled_tallies(const struct games *games, __global ulong *counters) {
    __global const struct automaton *automaton = games->tables.automata;
    __global const uint *node_of = TABLE(uint, games->tables, automaton->shuffles.nodes);
    for (uint shut = 0; shut < automaton->shuffles.positions; shut++)
        counters[games->task->first_tally + node_of[shut]] += games->block->tallies_by_chips[shut];
}
