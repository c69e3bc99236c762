/* The CPU shape's general walk: all listed games take one step at a time. */

/* From two faces of 2d6 as a number in base 6, their total (less 2). */
INLINE ushort16 total_of_one(__global struct block *block, ushort16 faces) {
    return faces - (ushort)5 * high_product(faces, factor_of(block, OVER_6));
}

INLINE ushort16 take_from_dice(__global struct block *block, size_t row, uint factor) {
    ushort16 high = ROW_AT(block->limb[LIMB_DICE], row);
    ushort16 low = ROW_AT(block->limb[LIMB_DICE + 1], row);
    ushort16 digit = take_digit(&high, &low, factor_of(block, factor));
    ROW_AT(block->limb[LIMB_DICE], row) = high;
    ROW_AT(block->limb[LIMB_DICE + 1], row) = low;
    return digit;
}

/* Returns each game's roll, counted from the lowest. */
static __global union shorts *roll_any_dice(const struct games *games) {
    __global struct block *block = games->block;
    __global const struct layout *layout = games->layout;
    __global const uchar *faces = TABLE(uchar, layout, TABLE_FACES);
    __global union shorts *first = &block->spare[0], *sum = &block->spare[1],
                          *face = &block->spare[2];
    __global union shorts *total = first;

    for (uint die = 0; die < layout->dice; faces += layout->sides[die++]) {
        __global union shorts *shown = die ? face : first;
        block->factor[BY_SIDES] = (ushort16)((ushort)layout->sides[die]);
        EACH_ROW(i, games->listed) {
            ROW_AT(*shown, i) = take_from_dice(block, i, BY_SIDES);
        }
        EACH_ENTRY(i, layout->weighted ? games->listed : 0) {
            shown->at[i] = faces[shown->at[i]];
        }
        EACH_ROW(i, die ? games->listed : 0) {
            ROW_AT(*sum, i) = ROW_AT(*total, i) + ROW_AT(*face, i);
        }
        total = die ? sum : first;
    }
    if (layout->offset[TABLE_ONE_DIE]) {
        __global const uchar *one_die = TABLE(uchar, layout, TABLE_ONE_DIE);
        EACH_ENTRY(i, games->listed) {
            face->at[i] = one_die[block->node.at[i]];
        }
        EACH_ROW(i, games->listed) {
            ROW_AT(*total, i) =
                ROW_AT(*face, i) != (ushort)0 ? ROW_AT(*first, i) : ROW_AT(*total, i);
        }
    }
    return total;
}

/* Rolls the dice, and returns each game's slot. */
static __global const union indices *roll_dice(const struct games *games, uint step) {
    __global struct block *block = games->block;
    __global const struct layout *layout = games->layout;
    if (!layout->dice)
        return &block->node;
    if (step % layout->batch.rolls == 0)
        draw_dice(games, step / layout->batch.rolls, LIMB_DICE);
    if (layout->two_d6) {
        EACH_ROW(i, games->listed) {
            ushort16 total = total_of_one(block, take_from_dice(block, i, BY_36));
            ROW_AT(block->index, i) =
                ROW_AT(block->node, i) * (index_t)TOTALS_2D6 + to_index_row(total);
        }
    } else {
        __global const union shorts *total = roll_any_dice(games);
        index_t rolls = (index_t)layout->rolls;
        EACH_ROW(i, games->listed) {
            ROW_AT(block->index, i) =
                ROW_AT(block->node, i) * rolls + to_index_row(ROW_AT(*total, i));
        }
    }
    return &block->index;
}

/* Picks an edge in each of the slots that were looked up. A learner plays its own move instead,
 * unless the coin says to explore. */
INLINE void pick_edges(const struct games *games, uint step, bool has_policy) {
    __global struct block *block = games->block;
    __global const union shorts *coins = &block->limb[LIMB_COINS + step % 2];
    ushort explore = (ushort)min(games->layout->explore, COIN_RANGE - 1U);
    ushort settle = (ushort)stream_settle_below(games->layout->explore);
    short always = games->layout->explore == COIN_RANGE ? -1 : 0;
    EACH_ROW(i, games->listed) {
        slot_row slots = ROW_AT(block->slot, i);
        index_row counts = to_index_row(slots >> INDEX_BITS);
        ushort16 moves = convert_ushort16(counts) & factor_of(block, COUNT_MASK), pick = 0;
#pragma unroll
        for (int limb = LIMB_CHOICE + 3; limb >= LIMB_CHOICE; limb--) {
            ushort16 bits = ROW_AT(block->limb[limb], i);
            pick = multiply_limb(&bits, moves, pick);
            ROW_AT(block->limb[limb], i) = bits;
        }
        if (has_policy) {
            ushort16 own = convert_ushort16(counts >> INDEX_BITS / 2) - (ushort)1;
            ushort16 coin = ROW_AT(*coins, i), settled = ROW_AT(block->limb[LIMB_SETTLED], i);
            short16 is_free = own == (ushort)0xffff;
            short16 explores =
                ((coin < explore) | always) & (settled == (ushort)UNSETTLED) & ~is_free;
            pick = (explores | is_free) ? pick : own;
            ROW_AT(block->limb[LIMB_SETTLED], i) =
                (explores & (coin < settle)) ? (ushort16)((ushort)step) : settled;
        }
        ROW_AT(block->index, i) = to_index_row(slots) + to_index_row(pick);
    }
}

/* Leaves an edge of each game's slot in `index`. */
static void choose_edges(const struct games *games, uint step,
                         __global const union indices *slots) {
    __global const struct layout *layout = games->layout;
    __global const slot_t *table = TABLE(slot_t, layout, TABLE_SLOTS);
    __global union slots *found = &games->block->slot;
    if (step % layout->choice_steps == 0) {
        draw(games, SEQUENCE_CHOICE_HIGH, step / layout->choice_steps, LIMB_CHOICE);
        draw(games, SEQUENCE_CHOICE_LOW, step / layout->choice_steps, LIMB_CHOICE + 2);
    }
    if (layout->has_policy && step % 2 == 0)
        draw(games, SEQUENCE_COINS, step / 2, LIMB_COINS);
    EACH_ENTRY(i, games->listed) {
        found->at[i] = table[slots->at[i]];
    }
    if (layout->has_policy)
        pick_edges(games, step, true);
    else
        pick_edges(games, step, false);
}

static uint count_playing(const struct games *games) {
    index_t outcomes = (index_t)games->layout->outcomes;
    __global const union indices *nodes = &games->block->node;
    short16 playing = 0;
    EACH_ROW(i, games->listed) {
        playing -= convert_short16(ROW_AT(*nodes, i) >= outcomes);
    }
    short8 eight = playing.lo + playing.hi;
    short4 four = eight.lo + eight.hi;
    return (uint)(four.x + four.y + four.z + four.w);
}

/* Copies an array by entry to one by number. */
static void file_by_number(const struct games *games, __global const union shorts *from,
                           __global union shorts *to) {
    __global const union shorts *numbers = &games->block->number;
    if (games->listed == CPU_BLOCK) {
        EACH_ROW(i, CPU_BLOCK) {
            ROW_AT(*to, i) = ROW_AT(*from, i);
        }
        return;
    }
    for (size_t i = 0, listed = games->listed; i < listed; i += 4) {
        /* The padding after the list has the number CPU_BLOCK. */
        ushort4 number = as_ushort4(numbers->fours[i / 4]), value = as_ushort4(from->fours[i / 4]);
        to->at[number.x] = value.x;
        to->at[number.y] = value.y;
        to->at[number.z] = value.z;
        to->at[number.w] = value.w;
    }
}

static void keep_playing(const struct games *games, uint playing, uint next_step) {
    __global struct block *block = games->block;
    __global const struct layout *layout = games->layout;
    __global union shorts *kept = &block->spare[0];
    __global union flags *stays = &block->ending;
    index_t outcomes = (index_t)layout->outcomes;
    EACH_ROW(i, games->listed) {
        ROW_AT(*stays, i) = convert_uchar16(ROW_AT(block->node, i) >= outcomes) & (uchar)1;
    }
    list_flagged(stays, games->listed, kept, 0);
    EACH_ENTRY(i, playing) {
        size_t from = kept->at[i];
        block->node.at[i] = block->node.at[from];
        block->number.at[i] = block->number.at[from];
    }
    uint limbs = layout->has_policy ? LIMBS : layout->choice_steps ? LIMB_COINS : LIMB_CHOICE;
    bool has_dice_left = layout->dice && next_step % layout->batch.rolls;
    for (uint limb = has_dice_left ? LIMB_DICE : LIMB_CHOICE; limb < limbs; limb += 2) {
        __global union shorts *high = &block->limb[limb], *low = &block->limb[limb + 1];
        EACH_ENTRY(i, playing) {
            size_t from = kept->at[i];
            high->at[i] = high->at[from];
            low->at[i] = low->at[from];
        }
    }
}

/* Notes the outcome of every game that is over, and drops it from the list. */
static void drop_finished(struct games *games, uint playing, uint next_step) {
    __global struct block *block = games->block;
    EACH_ROW(i, games->listed) {
        ROW_AT(block->spare[0], i) = convert_ushort16(ROW_AT(block->node, i));
    }
    file_by_number(games, &block->spare[0], &block->outcome);
    if (games->layout->has_policy)
        file_by_number(games, &block->limb[LIMB_SETTLED], &block->settled_at);
    if (playing)
        keep_playing(games, playing, next_step);
    set_listed(games, playing);
}

/* Plays the listed games from `step` to their ends, and leaves their outcomes in `outcome`. */
static void walk(struct games *games, uint step) {
    __global const struct layout *layout = games->layout;
    __global const index_t *next = TABLE(index_t, layout, TABLE_NEXT);
    __global union indices *nodes = &games->block->node;
    for (; games->listed && step < layout->max_steps; step++) {
        __global const union indices *edges = roll_dice(games, step);
        if (layout->choice_steps) {
            choose_edges(games, step, edges);
            edges = &games->block->index;
        }
        EACH_ENTRY(i, games->listed) {
            nodes->at[i] = next[edges->at[i]];
        }
        if (layout->credit)
            extend_trail(games, step);
        uint playing = count_playing(games);
        /* Dropping games costs about as much as a step, so it waits until most are over. */
        if (playing <= games->listed / QUAD)
            drop_finished(games, playing, step + 1);
    }
}

/* Plays the games numbered from `begin` up to `end`, and counts them. */
static void walk_block(struct games *games, uint begin, uint end, __global ulong *counters) {
    __global struct block *block = games->block;
    __global const struct layout *layout = games->layout;
    index_t start = (index_t)layout->outcomes;
    ushort16 number = (ushort16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    EACH_ROW(i, CPU_BLOCK) {
        short16 wanted = (number >= (ushort)begin) & (number < (ushort)end);
        ROW_AT(block->number, i) = number;
        ROW_AT(block->node, i) = to_index_row(wanted) & start;
        ROW_AT(block->limb[LIMB_SETTLED], i) = UNSETTLED;
        number += (ushort)ROW;
    }
    games->listed = CPU_BLOCK;
    games->trail = games->whole_steps = 0;
    walk(games, 0);

    for (size_t i = 0; i < CPU_BLOCK; i += 4) {
        ulong four = block->outcome.fours[i / 4];
        counters[four & 0xffff]++;
        counters[four >> 16 & 0xffff]++;
        counters[four >> 32 & 0xffff]++;
        counters[four >> 48]++;
    }
    counters[0] -= CPU_BLOCK - (end - begin); /* The unwanted games began at outcome 0. */
    if (layout->credit)
        credit_trail(games, (__global ulong2 *)(counters + layout->first_tally));
}
