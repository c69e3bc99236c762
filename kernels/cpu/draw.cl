/* Draws the random numbers of a block of games on the CPU, and turns them into rolls and picks. The
 * results are those of stream.h, computed in SIMD. A word is always drawn for the whole block,
 * since one Philox call serves four games and eight calls fill a vector. */
#include "cpu/block.cl"

/* Stores the words of eight quads: their high 16 bits to limbs[0], their low to limbs[1]. */
INLINE void store_words(lane_words words, __global union shorts *limbs, size_t eight) {
    uint16 even = as_uint16((words.v[0] & LOW_WORD) | words.v[2] << 32);
    uint16 odd = as_uint16((words.v[1] & LOW_WORD) | words.v[3] << 32);
    limbs[0].thirty_twos[eight] = even >> 16 | (odd & 0xffff0000U);
    limbs[1].thirty_twos[eight] = (even & 0xffffU) | odd << 16;
}

/* draw() for tournaments, where each quad has a number and a round of its own. */
STAGE void draw_by_round(const struct games *games, uint counter_word,
                         __global union shorts *limbs) {
    __global const struct tournaments *all = &games->block->tournaments;
    struct stream stream = games->stream;
    for (size_t eight = 0, end = games->rows * ROW; eight * 8 * QUAD < end; eight++) {
        ulong8 quads = all->quads.eights[eight];
        lane_words counter = {{all->round.eight_quads[eight] << ROUND_SHIFT, quads,
                               (ulong8)(counter_word | stream.seat << 24), quads >> 32}};
        store_words(philox_lanes(counter, (uint)stream.seed, (uint)(stream.seed >> 32)), limbs,
                    eight);
    }
}

/* Draws one word of a sequence for every game. */
static void draw(const struct games *games, uint sequence, uint word,
                 __global union shorts *limbs) {
    struct stream stream = games->stream;
    ulong base = games->first / QUAD;
    uint counter_word = stream_counter_word(sequence, word, 0);
    if (games->task->contest == CONTEST_TOURNAMENT) {
        draw_by_round(games, counter_word, limbs);
        return;
    }
    for (ulong quad = 0; quad < CPU_BLOCK / QUAD; quad += 8)
        store_words(stream_lanes(stream, base, FIRST_EIGHT + quad, counter_word), limbs, quad / 8);
}

/* Replaces each dice word in row `r` that the rejection test refuses. */
static void redraw_rejected(const struct games *games, uint word, size_t r) {
    __global union shorts *limbs = games->block->dice;
    struct dice_batch batch = games->task->dice.batch;
    for (size_t i = r * ROW; i < (r + 1) * ROW; i++) {
        uint bits = (uint)limbs[0].at[i] << 16 | limbs[1].at[i];
        if (bits * batch.span >= batch.reject_below)
            continue;
        struct stream stream = games->stream;
        ulong game = games->first + i;
        if (games->task->contest == CONTEST_TOURNAMENT) {
            stream.purpose = (uint)games->block->tournaments.round.at[i] << ROUND_SHIFT;
            game = games->block->tournaments.quads.at[i / QUAD] * QUAD + i % QUAD;
        }
        bits = stream_accept_dice(stream, batch, game, word, bits);
        limbs[0].at[i] = (ushort)(bits >> 16);
        limbs[1].at[i] = (ushort)bits;
    }
}

/* roll_2d6(), roll_alike() and roll_any_dice() each turn the dice words of row
 * `r` into rolls. They return the high limb of the fraction that is left, for the rejection
 * test. */
INLINE row roll_2d6(__global struct block *block, size_t r, uint step, bool needs_first) {
    row high = block->dice[0].rows[r];
    row low = block->dice[1].rows[r];
    row faces[ROLLS_OF_2D6];
    /* Two rolls are taken at a time, since a digit costs more to take than to split. */
#pragma unroll
    for (uint i = 0; i < 4; i += 2) {
        row four = take_digit(&high, &low, read_factor(&block->powers[3]));
        faces[i] = high_product(four, read_factor(&block->over_36));
        faces[i + 1] = four - (ushort)36 * faces[i];
    }

    faces[4] = take_digit(&high, &low, read_factor(&block->by_36));
#pragma unroll
    for (uint i = 0; i < ROLLS_OF_2D6; i++) {
        row first = high_product(faces[i], read_factor(&block->over_sides));
        block->total[step + i].rows[r] = faces[i] - (ushort)5 * first;
        if (needs_first)
            block->first_die[step + i].rows[r] = first;
    }
    return high;
}

/* The sum of a number's digits is the number, less base - 1 times each of its quotients by a power
 * of the base. */
INLINE row roll_alike(__global struct block *block, size_t r, uint step, uint rolls, uint count) {
    row high = block->dice[0].rows[r];
    row low = block->dice[1].rows[r];
#pragma unroll 5
    for (uint i = 0; i < rolls; i++) {
        row total = 0;
        row quotients = 0;
#pragma unroll
        for (uint die = 0; die < MAX_DICE; die += DICE_AT_ONCE) {
            if (die >= count)
                break;
            uint taken = count - die < DICE_AT_ONCE ? count - die : DICE_AT_ONCE;
            row faces = take_digit(&high, &low, read_factor(&block->powers[taken - 1]));
            total += faces;
#pragma unroll
            for (uint j = 1; j < DICE_AT_ONCE; j++)
                if (j < taken)
                    quotients += faces = high_product(faces, read_factor(&block->over_sides));
        }
        block->total[step + i].rows[r] = total - (block->powers[0] - (ushort)1) * quotients;
    }
    return high;
}

INLINE row roll_any_dice(const struct games *games, size_t r, uint step) {
    __global struct block *block = games->block;
    __global const struct dice_layout *dice = &games->task->dice;
    row high = block->dice[0].rows[r];
    row low = block->dice[1].rows[r];
    uint count = dice->count;
    uint weights = dice->weights;
    for (uint end = step + dice->batch.rolls; step < end; step++) {
        __global const ushort *rise = TABLE(ushort, games->tables, weights);
        row total = 0;
        for (uint die = 0; die < count; die++) {
            row face = take_digit(&high, &low, read_factor(&block->sides[die]));
            if (!weights)
                total += face;
            for (uint rises = weights ? *rise++ : 0; rises; rises--, rise += 2)
                total += to_row(face >= rise[0]) & rise[1];
            if (die == 0)
                block->first_die[step].rows[r] = total;
        }
        block->total[step].rows[r] = total;
    }
    return high;
}

/* Draws one dice word for every game, and stores its rolls. A word is rejected if the fraction left
 * after all its rolls is below `reject_below`. The high limb alone rules that out for nearly every
 * row, so only the remaining "suspect" rows are checked game by game. */
STAGE void roll_word(const struct games *games, uint word) {
    __global struct block *block = games->block;
    __global const struct dice_layout *dice = &games->task->dice;
    ushort suspect = (ushort)(dice->batch.reject_below >> 16);
    uint step = word * dice->batch.rolls;
    bool is_2d6 = dice->is_2d6;
    bool needs_first = dice->needs_first;
    uint rolls = dice->batch.rolls;
    uint count = dice->count;
    bool is_alike = !dice->weights && !needs_first;
    for (uint die = 1; die < count; die++)
        is_alike &=
            dice->sides[die] == dice->sides[0] && dice->sides[0] - 2 < MOST_SIDES_AT_ONCE - 1;

    ulong suspect_rows = 0;
    draw(games, SEQUENCE_DICE, word, block->dice);
    if (is_2d6 && !needs_first) {
        EACH_ROW(r) {
            suspect_rows |= (ulong)any_lane(to_row(roll_2d6(block, r, step, false) <= suspect))
                            << r;
        }
    } else if (is_alike) {
        for (size_t r = 0, rows = games->rows; r < rows; r++) {
            row left = count == 1 ? roll_alike(block, r, step, rolls, 1)
                                  : roll_alike(block, r, step, rolls, count);
            suspect_rows |= (ulong)any_lane(to_row(left <= suspect)) << r;
        }
    } else {
        for (size_t r = 0, rows = games->rows; r < rows; r++) {
            row left = is_2d6 ? roll_2d6(block, r, step, true) : roll_any_dice(games, r, step);
            suspect_rows |= (ulong)any_lane(to_row(left <= suspect)) << r;
        }
    }

    for (; suspect_rows; suspect_rows &= suspect_rows - 1) {
        redraw_rejected(games, word, lowest_bit(suspect_rows));
        roll_any_dice(games, lowest_bit(suspect_rows), step);
    }
    for (uint i = 0; dice->columns && i < dice->batch.rolls; i++)
        look_up(&block->total[step + i], TABLE(ushort, games->tables, dice->columns),
                &block->total[step + i]);
}

/* Draws dice until the block has its rolls up to and including `step`. */
INLINE void roll_up_to(struct games *games, uint step) {
    for (uint rolls = games->task->dice.batch.rolls; games->words * rolls <= step; games->words++)
        if (games->task->dice.count)
            roll_word(games, games->words);
}

/* Joins `count` rolls from `step` on into one number, with the first as its highest digit. */
INLINE row join_rolls(__global const struct block *block, size_t r, uint step, uint count,
                      ushort radix) {
    row joined = block->total[step].rows[r];
    for (uint i = 1; i < count; i++)
        joined = joined * radix + block->total[step + i].rows[r];
    return joined;
}

static void clear_rolls(__global struct block *block, uint steps) {
    for (uint step = 0; step < steps; step++)
        EACH_ROW(r) {
            block->total[step].rows[r] = 0;
        }
}

/* Draws a new choice for every game if one is due at this step, and returns whether it did. Unless
 * `is_whole`, it draws a "half choice": only the high 32 bits, and only at step 0. */
static bool draw_choice(const struct games *games, uint step, bool is_whole) {
    uint steps = games->task->dice.choice_steps;
    uint word = 0;
    for (; step >= steps; step -= steps)
        word++;
    if (step || (word && !is_whole))
        return false;
    draw(games, SEQUENCE_CHOICE_HIGH, word, games->block->choice);
    if (is_whole)
        draw(games, SEQUENCE_CHOICE_LOW, word, games->block->choice + 2);
    return true;
}

/* stream_take_choice() for a row of games, whose choices have 2 or 4 limbs. */
INLINE row take_choices(__global struct block *block, size_t r, row moves, uint limbs) {
    row lowest = block->choice[limbs - 1].rows[r];
    row pick = high_product(lowest, moves);
    block->choice[limbs - 1].rows[r] = lowest * moves;
#pragma unroll
    for (int limb = (int)limbs - 2; limb >= 0; limb--) {
        row bits = block->choice[limb].rows[r];
        pick = multiply_limb(&bits, moves, pick);
        block->choice[limb].rows[r] = bits;
    }
    return pick;
}

/* Whether the top 16 bits of any game's remaining choice are at least `least`. */
static bool any_choice_from(__global const struct block *block, ushort least) {
    row found = 0;
    EACH_ROW(r) {
        found |= to_row(block->choice[0].rows[r] >= least);
    }
    return any_lane(found);
}

INLINE void draw_coins(const struct games *games, uint step) {
    if (games->task->has_own_moves && step % 2 == 0)
        draw(games, SEQUENCE_COINS, step / 2, games->block->coins);
}

/* Joins the limbs of a game's choice, for when it is stepped by itself. */
INLINE void join_choice(__global struct block *block, uint number, bool is_whole) {
    __global const union shorts *limbs = block->choice;
    uint high = (uint)limbs[0].at[number] << 16 | limbs[1].at[number];
    uint low = is_whole ? (uint)limbs[2].at[number] << 16 | limbs[3].at[number] : 0;
    block->fraction[number] = (ulong)high << 32 | low;
}

static void join_listed_choices(__global struct block *block, uint listed, bool is_whole) {
    for (uint i = 0; i < listed; i++)
        join_choice(block, block->list[i] % CPU_BLOCK, is_whole);
}
