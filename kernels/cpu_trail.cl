/* Training in the CPU shape: a trail of the steps that a block's games take, and their credit once
 * the scores are known. Keys below the number of outcomes are tallies that the host ignores. Steps
 * after the end of a game land on those, and so do steps that earn no credit. */

static void extend_trail(struct games *games, uint step) {
    __global struct block *block = games->block;
    __global const union indices *keys =
        games->layout->credit == CREDIT_MOVE ? &block->index : &block->node;
    size_t end = games->trail;
    EACH_ROW(i, games->listed) {
        ROW_AT(block->trail_key, end + i) = ROW_AT(*keys, i);
    }
    games->whole_steps += games->listed == CPU_BLOCK;
    EACH_ROW(i, games->listed == CPU_BLOCK ? 0 : games->listed) {
        ROW_AT(block->trail_step, end + i) = (ushort16)((ushort)step);
        ROW_AT(block->trail_number, end + i) = ROW_AT(block->number, i);
    }
    block->trail_key.at[end + CPU_BLOCK] = 0; /* For the padding. */
    games->trail += games->listed == CPU_BLOCK ? STRIDE : (games->listed + ROW - 1) / ROW * ROW;
}

static void discredit_unsettled(const struct games *games) {
    __global struct block *block = games->block;
    for (ushort step = 0; step < games->whole_steps; step++) {
        size_t keys = step * STRIDE;
        EACH_ROW(i, CPU_BLOCK) {
            index_row is_early = to_index_row(step < ROW_AT(block->settled_at, i));
            index_row ignored = to_index_row(ROW_AT(block->outcome, i));
            ROW_AT(block->trail_key, keys + i) =
                bitselect(ROW_AT(block->trail_key, keys + i), ignored, is_early);
        }
    }
    for (size_t at = games->whole_steps * STRIDE, end = games->trail; at < end; at += ROW) {
        EACH_ENTRY(i, ROW) {
            block->spare[0].at[i] = block->settled_at.at[block->trail_number.at[at + i]];
        }
        short16 counts = ROW_AT(block->trail_step, at) >= ROW_AT(block->spare[0], 0);
        ROW_AT(block->trail_key, at) &= to_index_row(counts);
    }
}

/* Credits four games' entries in each of `steps` steps of the trail. Their keys are all read before
 * any tally is written, so that no load waits to learn a store's address. */
INLINE void credit_four(const struct games *games, __global ulong2 *tallies, ulong4 numbers,
                        ulong4 entries, size_t steps) {
    __global const ulong2 *rewards = TABLE(ulong2, games->layout, TABLE_REWARDS);
    __global const union shorts *outcome = &games->block->outcome;
    __global const union trail_indices *keys = &games->block->trail_key;
    ulong2 reward0 = rewards[outcome->at[numbers.x]], reward1 = rewards[outcome->at[numbers.y]];
    ulong2 reward2 = rewards[outcome->at[numbers.z]], reward3 = rewards[outcome->at[numbers.w]];
    for (; steps; steps--, entries += STRIDE) {
        size_t key0 = keys->at[entries.x], key1 = keys->at[entries.y];
        size_t key2 = keys->at[entries.z], key3 = keys->at[entries.w];
        tallies[key0] += reward0;
        tallies[key1] += reward1;
        tallies[key2] += reward2;
        tallies[key3] += reward3;
    }
}

static void credit_trail(const struct games *games, __global ulong2 *tallies) {
    __global struct block *block = games->block;
    size_t steps = games->whole_steps;
    block->outcome.at[CPU_BLOCK] = 0; /* For the padding. */
    if (games->layout->has_policy) {
        /* Most games never settle, so the few that did are listed. */
        __global union shorts *settled = &block->spare[0];
        discredit_unsettled(games);
        EACH_ROW(i, CPU_BLOCK) {
            ROW_AT(block->ending, i) =
                convert_uchar16(ROW_AT(block->settled_at, i) < (ushort)steps) & (uchar)1;
        }
        size_t count = list_flagged(&block->ending, CPU_BLOCK, settled, CPU_BLOCK);
        for (size_t i = 0; i < count; i += 4) {
            ulong4 numbers = (ulong4)(settled->at[i], settled->at[i + 1], settled->at[i + 2],
                                      settled->at[i + 3]);
            credit_four(games, tallies, numbers, numbers, steps);
        }
    } else {
        for (size_t i = 0; i < CPU_BLOCK; i += 4)
            credit_four(games, tallies, (ulong4)(i, i + 1, i + 2, i + 3),
                        (ulong4)(i, i + 1, i + 2, i + 3), steps);
    }
    for (size_t i = steps * STRIDE, end = games->trail; i < end; i += 4) {
        __global const union trail_shorts *number = &block->trail_number;
        credit_four(
            games, tallies,
            (ulong4)(number->at[i], number->at[i + 1], number->at[i + 2], number->at[i + 3]),
            (ulong4)(i, i + 1, i + 2, i + 3), 1);
    }
}
