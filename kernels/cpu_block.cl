/* The CPU shape's block of games. A game's number is its distance from the start of the block.
 *
 * While most games are in play, each stage is a short loop over the whole block: either vector
 * arithmetic, or table lookups that do not depend on each other. A core overlaps those far better
 * than the steps of a single game. The games that last longer are then listed, and stepped one by
 * one. */
#include "arena.cl"
#include "cpu_lanes.cl"

enum {
    ROWS = CPU_BLOCK / ROW,
    STRIDE = CPU_BLOCK + 32, /* The padding keeps the arrays off each other's cache sets. */
    NUMBER_BITS = 10,

    MAX_ROLLED = MAX_STEPS + MAX_ROLLS_PER_WORD,

};

/* Storage that is read both a row and a game at a time is a union. That aligns it for its widest
 * member, and is how OpenCL C lets one type be read as another (section 6.2.4.1 of version 1.2). */
union shorts {
    ushort at[STRIDE];
    uint twos[STRIDE / 2];
    ulong fours[STRIDE / 4];
    uint16 thirty_twos[STRIDE / 32];
    row rows[STRIDE / ROW];
};

/* Each row has its even games first and then its odd ones. Their own order would take shuffles. */
union words {
    uint at[STRIDE];
    pair_row halves[STRIDE / ROW][2];
};

#define WORD_OF(number) ((number##_row) + (number##_lane) / 2 + (number##_lane) % 2 * (ROW / 2))

/* The open chips of a game in direct play: as spread_groups() gives them, and then as they are. */
union direct_game {
    ulong2 chips;
    uchar groups[8];
};

struct block {
    row sides[MAX_DICE], by_36, by_1296, over_6, over_36, byte_mask, byte_ones,
        lane; /* See `factor`. */

    /* By step. All the walks of a job share them. */
    union shorts total[MAX_ROLLED], first_die[MAX_ROLLED];
    union words first_five; /* In a composed piece, these stand for the first seven totals. */
    union shorts next_two;
    union shorts dice[2];   /* The word in hand, high limb first. */
    union shorts choice[4]; /* What is left of it, high limb first. */
    union shorts coins[2];  /* For an even step and the next. */

    union shorts node;    /* In the end, the end. */
    union shorts best;    /* The end to beat, in a contest. */
    union shorts leaders; /* In a match, a bit for each seat that has it. */
    union shorts column, index;
    union words wide_index, slot;
    union shorts is_settled; /* All ones or 0. */

    union shorts playing_bits;
    uint list[STRIDE];      /* Each listed game's node, and its number in the low bits. */
    ulong fraction[STRIDE]; /* A listed game's choice. */

    /* Direct play's games, their numbers, and where in its first chunk each found its move. */
    union direct_game direct[STRIDE];
    ushort numbers[STRIDE];
    union {
        uchar at[STRIDE];
        ulong eights[STRIDE / 8];
    } places;

    uint end_pairs[PAIRED_ENDS * PAIRED_ENDS]; /* The first walk's games, counted two at a time. */

    /* Training's tallies: by step for the whole block, and then as the list has them. */
    union shorts trail[MAX_STEPS];
    ulong listed_trail[MAX_STEPS * CPU_BLOCK];

    /* Random play by shuffles. Each row of these has a byte for every game of two rows. */
    union shorts shut[2], is_over;
    ulong tallies_by_chips[SHUFFLE_POSITIONS + SINKS];
};

typedef char scratch_is_large_enough[sizeof(struct block) <= CPU_SCRATCH_BYTES ? 1 : -1];

struct games {
    __global struct block *block;
    __global const struct piece *piece;
    struct tables tables;
    struct stream stream;
    ulong first;     /* The game that has number 0; a multiple of CPU_BLOCK. */
    uint begin, end; /* The numbers that are wanted. */
    uint words;      /* Of dice, that have been drawn. */

    uint trail_steps, trail_length;

    ulong soon_over; /* A bit for each walk whose leap left few games playing in the last block. */
};

#define EACH_ROW(r) for (size_t r = 0; r < ROWS; r++)

/* Table lookups stay scalar: on most cores a gather instruction is slower. */
#define EACH_GAME(i)                                                                               \
    for (size_t i##_row = 0; i##_row < CPU_BLOCK; i##_row += ROW)                                  \
    _Pragma("unroll") for (size_t i##_lane = 0, i = i##_row; i##_lane < ROW; i##_lane++, i++)

/* The same two at a time, so that one load serves for both their indices. */
#define EACH_PAIR(i)                                                                               \
    for (size_t i##_row = 0; i##_row < CPU_BLOCK; i##_row += ROW)                                  \
    _Pragma("unroll") for (size_t i##_lane = 0, i = i##_row; i##_lane < ROW; i##_lane += 2, i += 2)

INLINE void look_up(__global union shorts *found, __global const ushort *table,
                    __global const union shorts *indices) {
    EACH_PAIR(i) {
        uint two = indices->twos[i_row / 2 + i_lane / 2];
        found->at[i] = table[two & 0xffff];
        found->at[i + 1] = table[two >> 16];
    }
}

/* Stores major * width + minor for each game of a row. */
INLINE void set_index(__global union words *index, size_t r, row major, uint width, row minor) {
    pair_row majors = as_pairs(major), minors = as_pairs(minor);
    index->halves[r][0] = (majors & 0xffffU) * width + (minors & 0xffffU);
    index->halves[r][1] = (majors >> 16) * width + (minors >> 16);
}

INLINE row read_factor(factor stored) {
    return *stored;
}

static void set_factors(__global struct block *block, __global const struct dice_layout *dice) {
    for (uint die = 0; die < MAX_DICE; die++)
        block->sides[die] = (row)((ushort)dice->sides[die]);
    block->by_36 = (row)(36);
    block->by_1296 = (row)(1296);
    block->over_6 = (row)(10923); /* 2^16 over each, rounded up. That is exact below 1,296. */
    block->over_36 = (row)(1821);
    block->byte_mask = (row)(0xff);
    block->byte_ones = (row)(0x0101);
    for (ushort lane = 0; lane < ROW; lane++)
        block->index.at[lane] = lane;
    block->lane = block->index.rows[0];
}

static uint count_playing(__global const struct block *block, ushort ends) {
    row playing = 0;
    EACH_ROW(r) {
        playing -= to_row(block->node.rows[r] >= ends);
    }
    return sum_lanes(playing);
}

/* Each lane gathers a bit from each of 16 rows, so that finished games cost next to nothing. */
STAGE uint list_playing(__global struct block *block, ushort ends) {
    uint listed = 0;
    for (uint band = 0; band < ROWS / 16; band++) {
        row bits = 0;
#pragma unroll
        for (uint r = 0; r < 16; r++)
            bits |= to_row(block->node.rows[band * 16 + r] >= ends) & (ushort)(1 << r);
        block->playing_bits.rows[band] = bits;
    }
    for (uint word = 0; word < CPU_BLOCK / 64; word++) {
        uint first = word / (ROW / 4) * 16 * ROW + word % (ROW / 4) * 4;
        for (ulong bits = block->playing_bits.fours[word]; bits; bits &= bits - 1) {
            uint bit = lowest_bit(bits), number = first + bit % 16 * ROW + bit / 16;
            block->list[listed++] = (uint)block->node.at[number] << NUMBER_BITS | number;
        }
    }
    return listed;
}

static uint list_wanted(const struct games *games, uint node) {
    for (uint number = games->begin; number < games->end; number++)
        games->block->list[number - games->begin] = node << NUMBER_BITS | number;
    return games->end - games->begin;
}
