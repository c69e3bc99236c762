/* Training in the CPU shape: a trail of the steps that a block's games take, and their credit once
 * the scores are known. Keys below the number of outcomes are tallies that the host ignores. Steps
 * after the end of a game land on those, and so do steps that earn no credit. */

static void extend_trail(struct games *games, uint step) {
    __global struct block *block = games->block;
    __global const index_t *keys =
        games->layout->credit == CREDIT_MOVE ? block->index : block->node;
    size_t end = games->trail;
    EACH_ROW(i, games->listed) {
        INDEX_ROW(block->trail_key, end + i) = INDEX_ROW(keys, i);
    }
    games->whole_steps += games->listed == CPU_BLOCK;
    EACH_ROW(i, games->listed == CPU_BLOCK ? 0 : games->listed) {
        ROW_AT(ushort, block->trail_step, end + i) = (ushort16)((ushort)step);
        ROW_AT(ushort, block->trail_number, end + i) = ROW_AT(ushort, block->number, i);
    }
    games->trail += (games->listed + ROW - 1) / ROW * ROW;
}

static void discredit_unsettled(const struct games *games) {
    __global struct block *block = games->block;
    for (ushort step = 0; step < games->whole_steps; step++) {
        __global index_t *keys = block->trail_key + step * CPU_BLOCK;
        EACH_ROW(i, CPU_BLOCK) {
            index_row is_early = to_index_row(step < ROW_AT(ushort, block->settled_at, i));
            index_row ignored = to_index_row(ROW_AT(ushort, block->outcome, i));
            INDEX_ROW(keys, i) = bitselect(INDEX_ROW(keys, i), ignored, is_early);
        }
    }
    for (size_t i = games->whole_steps * CPU_BLOCK, end = games->trail; i < end; i++)
        block->trail_key[i] *= block->trail_step[i] >= block->settled_at[block->trail_number[i]];
}

/* Four keys are read before any tally is written, so that no load waits to learn a store's address.
 */
INLINE void credit_four(__global ulong2 *tallies, __global const index_t *keys, ulong2 reward0,
                        ulong2 reward1, ulong2 reward2, ulong2 reward3) {
    size_t key0 = keys[0], key1 = keys[1], key2 = keys[2], key3 = keys[3];
    tallies[key0] += reward0;
    tallies[key1] += reward1;
    tallies[key2] += reward2;
    tallies[key3] += reward3;
}

static void credit_trail(const struct games *games, __global ulong2 *tallies) {
    __global struct block *block = games->block;
    __global const ulong2 *rewards = TABLE(ulong2, games->layout, TABLE_REWARDS);
    __global const ushort *outcome = block->outcome;
    size_t whole = games->whole_steps * CPU_BLOCK;
    if (games->layout->has_policy)
        discredit_unsettled(games);
    for (size_t i = 0; i < CPU_BLOCK; i += 4) {
        ulong2 reward0 = rewards[outcome[i]], reward1 = rewards[outcome[i + 1]];
        ulong2 reward2 = rewards[outcome[i + 2]], reward3 = rewards[outcome[i + 3]];
        for (size_t at = i; at < whole; at += CPU_BLOCK)
            credit_four(tallies, block->trail_key + at, reward0, reward1, reward2, reward3);
    }
    block->outcome[CPU_BLOCK] = 0; /* For the padding. */
    for (size_t i = whole, end = games->trail; i < end; i += 4) {
        __global const ushort *number = block->trail_number + i;
        credit_four(tallies, block->trail_key + i, rewards[outcome[number[0]]],
                    rewards[outcome[number[1]]], rewards[outcome[number[2]]],
                    rewards[outcome[number[3]]]);
    }
}
