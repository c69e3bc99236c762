/* The CPU shape's general walk: all listed games take one step at a time. */

/* Rolls the dice, and leaves each game's slot in `index`. */
static void roll_dice(const struct games *games) {
    __global struct block *block = games->block;
    __global const struct layout *layout = games->layout;
    __global const uchar *faces = TABLE(uchar, layout, TABLE_FACES);
    __global ushort *first = block->spare[0], *total = block->spare[1], *face = block->spare[2];

    for (uint die = 0; die < layout->dice; die++) {
        __global ushort *shown = die ? face : first;
        block->factor[BY_SIDES] = (ushort16)((ushort)layout->sides[die]);
        EACH_ROW(i, games->listed) {
            ushort16 high = ROW_AT(ushort, block->limb[LIMB_DICE], i);
            ushort16 low = ROW_AT(ushort, block->limb[LIMB_DICE + 1], i);
            ROW_AT(ushort, shown, i) = take_digit(&high, &low, factor_of(block, BY_SIDES));
            ROW_AT(ushort, block->limb[LIMB_DICE], i) = high;
            ROW_AT(ushort, block->limb[LIMB_DICE + 1], i) = low;
        }
        if (layout->weighted)
            EACH_ENTRY(i, games->listed) {
                shown[i] = faces[shown[i]];
            }
        faces += layout->sides[die];
        if (die) {
            __global const ushort *so_far = die == 1 ? first : total;
            EACH_ROW(i, games->listed) {
                ROW_AT(ushort, total, i) = ROW_AT(ushort, so_far, i) + ROW_AT(ushort, face, i);
            }
        }
    }
    if (layout->dice == 1)
        total = first;
    if (layout->offset[TABLE_ONE_DIE]) {
        __global const uchar *one_die = TABLE(uchar, layout, TABLE_ONE_DIE);
        EACH_ENTRY(i, games->listed) {
            face[i] = one_die[block->node[i]];
        }
        EACH_ROW(i, games->listed) {
            ROW_AT(ushort, total, i) = ROW_AT(ushort, face, i) != (ushort)0
                                           ? ROW_AT(ushort, first, i)
                                           : ROW_AT(ushort, total, i);
        }
    }

    uint rolls = layout->rolls;
    ushort any_roll = layout->dice ? 0xffff : 0;
    EACH_ROW(i, games->listed) {
        ROW_AT(uint, block->index, i) = ROW_AT(uint, block->node, i) * rolls +
                                        convert_uint16(ROW_AT(ushort, total, i) & any_roll);
    }
}

/* Puts the learner's own move in place of the random one, unless the coin says to explore. */
static void follow_policy(const struct games *games, uint step, __global ushort *pick) {
    __global struct block *block = games->block;
    __global const ushort *greedy = block->spare[2], *coins = block->limb[LIMB_COINS + step % 2];
    __global ushort *deviates = block->spare[3];
    uint explore = games->layout->explore, trail = games->trail;
    EACH_ROW(i, games->listed) {
        ushort16 own = ROW_AT(ushort, greedy, i) - (ushort)1, random = ROW_AT(ushort, pick, i);
        short16 explores = convert_short16(convert_uint16(ROW_AT(ushort, coins, i)) < explore);
        short16 is_free = own == (ushort)0xffff;
        ROW_AT(ushort, pick, i) = (explores | is_free) ? random : own;
        ROW_AT(ushort, deviates, i) = as_ushort16(explores & ~is_free & (random != own));
    }
    EACH_ENTRY(i, games->listed) {
        __global ushort *at = &block->deviated_at[block->number[i]];
        *at = max(*at, (ushort)((trail + i) & deviates[i]));
    }
}

/* Turns each slot in `index` into one of its edges. */
static void choose_edges(const struct games *games, uint step) {
    __global struct block *block = games->block;
    __global const struct layout *layout = games->layout;
    __global const uint *first = TABLE(uint, layout, TABLE_FIRST);
    __global const ushort *greedy = TABLE(ushort, layout, TABLE_GREEDY);
    __global ushort *pick = block->spare[0];

    if (step % layout->choice_steps == 0) {
        draw(games, SEQUENCE_CHOICE_HIGH, step / layout->choice_steps, LIMB_CHOICE);
        draw(games, SEQUENCE_CHOICE_LOW, step / layout->choice_steps, LIMB_CHOICE + 2);
    }
    if (layout->offset[TABLE_GREEDY] && step % 2 == 0)
        draw(games, SEQUENCE_COINS, step / 2, LIMB_COINS);
    EACH_ENTRY(i, games->listed) {
        block->bounds[i] = vload2(0, first + block->index[i]);
    }
    if (layout->offset[TABLE_GREEDY])
        EACH_ENTRY(i, games->listed) {
            block->spare[2][i] = greedy[block->index[i]];
        }
    EACH_ROW(i, games->listed) {
        uint16 left = ROW_AT(uint, block->bounds, i), right = ROW_AT(uint, block->bounds, i + 8);
        uint16 begin = (uint16)(left.even, right.even);
        ROW_AT(uint, block->index, i) = begin;
        ROW_AT(ushort, pick, i) = convert_ushort16((uint16)(left.odd, right.odd) - begin);
    }
    EACH_ROW(i, games->listed) {
        ushort16 moves = ROW_AT(ushort, pick, i), carry = 0;
#pragma unroll
        for (int limb = LIMB_CHOICE + 3; limb >= LIMB_CHOICE; limb--) {
            ushort16 bits = ROW_AT(ushort, block->limb[limb], i);
            carry = multiply_limb(&bits, moves, carry);
            ROW_AT(ushort, block->limb[limb], i) = bits;
        }
        ROW_AT(ushort, pick, i) = carry;
    }
    if (layout->offset[TABLE_GREEDY])
        follow_policy(games, step, pick);
    EACH_ROW(i, games->listed) {
        ROW_AT(uint, block->index, i) += convert_uint16(ROW_AT(ushort, pick, i));
    }
}

static void extend_trail(struct games *games) {
    __global struct block *block = games->block;
    __global const uint *keys = games->layout->credit == CREDIT_MOVE ? block->index : block->node;
    size_t end = games->trail;
    EACH_ROW(i, games->listed) {
        ROW_AT(uint, block->trail_key, end + i) = ROW_AT(uint, keys, i);
        ROW_AT(ushort, block->trail_number, end + i) = ROW_AT(ushort, block->number, i);
    }
    games->trail += (games->listed + ROW - 1) / ROW * ROW;
}

static uint count_playing(const struct games *games) {
    int outcomes = (int)games->layout->outcomes;
    int16 playing = 0;
    EACH_ROW(i, games->listed) {
        playing -= ROW_AT(int, games->block->node, i) >= outcomes;
    }
    int8 eight = playing.lo + playing.hi;
    int4 four = eight.lo + eight.hi;
    return (uint)(four.x + four.y + four.z + four.w);
}

INLINE void keep_entries(__global ushort *array, __global const uint *kept, uint count) {
    EACH_ENTRY(i, count) {
        array[i] = array[kept[i]];
    }
}

/* Notes the outcome of every game that is over, and drops it from the list. */
static void drop_finished(struct games *games, uint playing) {
    __global struct block *block = games->block;
    __global const struct layout *layout = games->layout;
    if (games->listed == CPU_BLOCK) {
        EACH_ROW(i, CPU_BLOCK) {
            ROW_AT(ushort, block->outcome, i) = convert_ushort16(ROW_AT(uint, block->node, i));
        }
    } else {
        for (size_t i = 0, listed = games->listed; i < listed; i++)
            block->outcome[block->number[i]] = (ushort)block->node[i];
    }
    if (playing) {
        __global uint *kept = block->index, *end = kept;
        uint outcomes = layout->outcomes;
        /* All of a row is read before any of it is written, so that no load waits for a store. */
        EACH_ROW(row, games->listed) {
            uchar stays[ROW];
            vstore16(convert_uchar16(-(ROW_AT(uint, block->node, row) >= outcomes)), 0, stays);
#pragma unroll
            for (uint lane = 0; lane < ROW; lane++) {
                *end = (uint)row + lane;
                end += stays[lane];
            }
        }
        vstore16((uint16)(0), 0, end);
        EACH_ENTRY(i, playing) {
            block->node[i] = block->node[kept[i]];
        }
        keep_entries(block->number, kept, playing);
        uint limbs = layout->offset[TABLE_GREEDY] ? LIMBS
                     : layout->choice_steps       ? LIMB_COINS
                                                  : LIMB_CHOICE;
        for (uint limb = layout->dice ? 0 : LIMB_CHOICE; limb < limbs; limb++)
            keep_entries(block->limb[limb], kept, playing);
    }
    set_listed(games, playing);
}

/* Plays the listed games from `step` to their ends, and leaves their outcomes in `outcome`. */
static void walk(struct games *games, uint step) {
    __global struct block *block = games->block;
    __global const struct layout *layout = games->layout;
    __global const uint *next = TABLE(uint, layout, TABLE_NEXT);
    for (; games->listed && step < layout->max_steps; step++) {
        if (layout->dice && step % layout->batch.rolls == 0)
            draw_dice(games, step / layout->batch.rolls, LIMB_DICE);
        roll_dice(games);
        if (layout->choice_steps)
            choose_edges(games, step);
        EACH_ENTRY(i, games->listed) {
            block->node[i] = next[block->index[i]];
        }
        if (layout->credit)
            extend_trail(games);
        uint playing = count_playing(games);
        if (playing <= games->listed / 3)
            drop_finished(games, playing);
    }
}

/* Adds each game's reward to the tally of every step that it took. Steps after the end of a game
 * land on tallies that the host ignores. */
static void credit_trail(const struct games *games, __global ulong2 *tallies) {
    __global struct block *block = games->block;
    __global const ulong *scores = TABLE(ulong, games->layout, TABLE_SCORES);
    EACH_ENTRY(i, CPU_BLOCK) {
        block->reward[i] = (ulong2)(1, scores[block->outcome[i]]);
    }
    if (games->layout->offset[TABLE_GREEDY])
        EACH_ENTRY(i, games->trail) {
            ushort number = block->trail_number[i];
            /* The reward after the last game's is always zero. */
            block->trail_number[i] = i < block->deviated_at[number] ? CPU_BLOCK : number;
        }
    for (size_t i = 0, end = games->trail; i < end; i += 4) {
        __global const uint *key = block->trail_key + i;
        __global const ushort *number = block->trail_number + i;
        size_t key0 = key[0], key1 = key[1], key2 = key[2], key3 = key[3];
        ulong2 reward0 = block->reward[number[0]], reward1 = block->reward[number[1]];
        ulong2 reward2 = block->reward[number[2]], reward3 = block->reward[number[3]];
        tallies[key0] += reward0;
        tallies[key1] += reward1;
        tallies[key2] += reward2;
        tallies[key3] += reward3;
    }
}

/* Plays the games numbered from `begin` up to `end`, and counts them. */
static void walk_block(struct games *games, uint begin, uint end, __global ulong *counters) {
    __global struct block *block = games->block;
    __global const struct layout *layout = games->layout;
    uint start = layout->outcomes;
    EACH_ROW(i, CPU_BLOCK) {
        ushort16 number =
            (ushort16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15) + (ushort)i;
        int16 wanted = convert_int16((number >= (ushort)begin) & (number < (ushort)end));
        ROW_AT(ushort, block->number, i) = number;
        ROW_AT(uint, block->node, i) = as_uint16(wanted) & start;
        ROW_AT(ushort, block->deviated_at, i) = 0;
    }
    games->listed = CPU_BLOCK;
    games->trail = 0;
    walk(games, 0);

    for (size_t i = 0; i < CPU_BLOCK; i += 4) {
        __global const ushort *outcome = block->outcome + i;
        size_t outcome0 = outcome[0], outcome1 = outcome[1];
        size_t outcome2 = outcome[2], outcome3 = outcome[3];
        counters[outcome0]++;
        counters[outcome1]++;
        counters[outcome2]++;
        counters[outcome3]++;
    }
    counters[0] -= CPU_BLOCK - (end - begin); /* The unwanted games began at outcome 0. */
    if (layout->credit)
        credit_trail(games, (__global ulong2 *)(counters + layout->first_tally));
}
