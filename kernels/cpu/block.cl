/* The working memory in which one CPU core plays a "block" of CPU_BLOCK games side by side, and the
 * loops over it. A game's "number" is its index in the block. A "row" is one SIMD vector of ROW
 * games (cpu/lanes.cl).
 *
 * While most games are in play, each stage of a step is a short loop over the whole block: either
 * vector arithmetic, or table lookups that do not depend on each other. A core overlaps those far
 * better than the steps of a single game. Once few games are left, they are "listed": put in a
 * compact list, and stepped one by one. */
#include "arena.cl"
#include "cpu/lanes.cl"

enum {
    ROWS = CPU_BLOCK / ROW,
    STRIDE = CPU_BLOCK + 32, /* The padding keeps the arrays off each other's cache sets. */
    NUMBER_BITS = 10,        /* Enough bits for a game's number. */

    MAX_ROLLED = MAX_STEPS + MAX_ROLLS_PER_WORD, /* The last word may give spare rolls. */
    /* So many alike dice are taken from a word as one digit. With at most 9 sides, the digit is
     * small enough for `over_sides` to divide it exactly. */
    DICE_AT_ONCE = 4,
    MOST_SIDES_AT_ONCE = 9,
    TOTAL_LIMBS = 4, /* A tournament's total has at most this many 16-bit limbs. */
};

/* A ushort for each game, which can be read one game, several games or a row at a time. A union is
 * aligned for its widest member, and is how OpenCL C lets one type be read as another (section
 * 6.2.4.1 of version 1.2). */
union shorts {
    ushort at[STRIDE];
    uint twos[STRIDE / 2];
    ulong fours[STRIDE / 4];
    ulong8 eight_quads[STRIDE / 32];
    uint16 thirty_twos[STRIDE / 32];
    row rows[STRIDE / ROW];
};

/* A uint for each game. Each row holds its even games first and then its odd ones, because widening
 * a row of ushorts in the games' own order would take shuffle instructions. */
union words {
    uint at[STRIDE];
    pair_row halves[STRIDE / ROW][2];
};

/* A game's index in a union words. The argument must be the variable of EACH_GAME or EACH_PAIR. */
#define WORD_OF(number) ((number##_row) + (number##_lane) / 2 + (number##_lane) % 2 * (ROW / 2))

/* The open chips of a game in direct play: as spread_groups() gives them, and then as they are. */
union direct_state {
    ulong2 chips;
    ulong halves[2];
    uchar groups[8];
};

/* The tournaments in a block (cpu/tournament.cl). Each four are a quad, and are in the same round.
 */
struct tournaments {
    union {
        ulong at[CPU_BLOCK / QUAD];
        ulong8 eights[CPU_BLOCK / QUAD / 8];
    } quads;            /* Each quad's number in the stream. */
    union shorts round; /* Counted from 0. */
    /* These have a bit for each seat: those that are still in, or none once the tournament is over;
     * the one that starts the round; and those that have shut the box in it. */
    union shorts still_in, starter, shut;
    union shorts outcome; /* The index in the histogram, or 0 until the tournament is over. */
    union shorts totals[MAX_SEATS][TOTAL_LIMBS]; /* The lowest limb is first. */
};

/* One core's scratch memory. Its unions have an element for each game, unless noted otherwise. */
struct block {
    /* Constant vectors, which set_factors() fills. `factor` says why they are kept in memory.
     * `lane` holds each SIMD lane's own index. */
    row sides[MAX_DICE], powers[DICE_AT_ONCE], over_sides, by_36, over_36, byte_mask, byte_ones,
        lane;

    /* The rolls, by step: the column for all the dice, and for the first die alone. */
    union shorts total[MAX_ROLLED], first_die[MAX_ROLLED];
    union shorts dice[2];   /* The latest dice word, as two 16-bit limbs, high first. */
    union shorts choice[4]; /* The unused fraction of the choice, high limb first. */
    union shorts coins[2];  /* The coins of an even step, and of the step after it. */

    union shorts node; /* The current node, which is the game's terminal state once it is over. */
    union shorts best; /* The first line-up's outcome or, in a match, the best so far. */
    union shorts leaders; /* In a match, a bit for each seat that has reached `best`. */
    struct tournaments tournaments;
    /* Temporaries of one step: the roll's column (its id in direct play), the 16-bit or 32-bit
     * index for the next lookup, and the entry that was read from the automaton's `slots`. */
    union shorts column, index;
    union words wide_index, slot;
    union shorts is_settled; /* All ones if the game has settled, and otherwise 0. */

    union shorts playing_bits; /* list_playing()'s bit map of the unfinished games. */
    uint list[STRIDE];         /* The listed games, each as node << NUMBER_BITS | number. */
    ulong fraction[STRIDE];    /* By number: a listed game's `choice`, as one integer. */

    /* Direct play keeps its unfinished games at the front of these arrays: their open chips, their
     * numbers, and the index of each one's move in its roll's first chunk. */
    union direct_state direct[STRIDE];
    ushort numbers[STRIDE];
    union {
        uchar at[STRIDE];
        ulong eights[STRIDE / 8];
    } move_indices;

    uint terminal_pairs[MOST_TWO_AT_ONCE_TERMINALS *
                        MOST_TWO_AT_ONCE_TERMINALS]; /* The histogram of count_terminal_pairs(). */

    /* The keys of the tallies that the games have visited in training. `trail` has them by step,
     * while the whole block is stepped. `listed_trail` has those of listed games, each as
     * key << NUMBER_BITS | number. */
    union shorts trail[MAX_STEPS];
    ulong listed_trail[MAX_STEPS * CPU_BLOCK];

    /* For cpu/shuffle.cl: the low and the high byte of each game's flipped chips, and whether it is
     * over. They take a byte for each game, so one row here holds two rows of games. */
    union shorts shut[2], is_over;
    /* Packed tallies for shuffled steps, indexed by the flipped chips and not by node. */
    ulong tallies_by_chips[SHUFFLE_POSITIONS + SINKS];
};

/* A static assertion, which OpenCL C 1.2 has no keyword for. */
typedef char scratch_is_large_enough[sizeof(struct block) <= CPU_SCRATCH_BYTES ? 1 : -1];

/* What a work-item knows about the block that it is playing. */
struct games {
    __global struct block *block;
    __global const struct task *task;
    struct table_pointers tables;
    struct stream stream;
    ulong first;     /* The game in the stream that has number 0; a multiple of CPU_BLOCK. */
    uint begin, end; /* The "wanted" numbers: those that lie in the task's range. */
    uint rows;       /* How many of the first rows need dice. */
    uint words;      /* How many dice words have been drawn for each game. */

    uint trail_steps, trail_length; /* How much of `trail` and of `listed_trail` is filled. */

    /* A bit for each automaton whose prefix table and stride table left few games playing in the
     * previous block. Its games are then listed at once, without being counted first. */
    ulong soon_over;
};

/* The blocks, or a tournament's quads, that a core has claimed and not yet begun. They are counted
 * from the task's first. */
struct claim {
    uint next, end;
};

#define EACH_ROW(r) for (size_t r = 0; r < ROWS; r++)

/* Loops over the games one by one, for table lookups. Those stay scalar, since on most cores a
 * gather instruction is slower. */
#define EACH_GAME(i)                                                                               \
    for (size_t i##_row = 0; i##_row < CPU_BLOCK; i##_row += ROW)                                  \
    _Pragma("unroll") for (size_t i##_lane = 0, i = i##_row; i##_lane < ROW; i##_lane++, i++)

/* Loops over the games two at a time, so that one load fetches both their indices. */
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
    pair_row majors = as_pairs(major);
    pair_row minors = as_pairs(minor);
    index->halves[r][0] = (majors & 0xffffU) * width + (minors & 0xffffU);
    index->halves[r][1] = (majors >> 16) * width + (minors >> 16);
}

INLINE row read_factor(factor stored) {
    return *stored;
}

static void set_factors(__global struct block *block, __global const struct dice_layout *dice) {
    for (uint die = 0; die < MAX_DICE; die++)
        block->sides[die] = (row)((ushort)dice->sides[die]);
    for (uint i = 0, power = dice->sides[0]; i < DICE_AT_ONCE; i++, power *= dice->sides[0])
        block->powers[i] = (row)((ushort)power);
    /* high_product() by these reciprocals, which are rounded up, divides a small number. */
    block->over_sides = (row)((ushort)(0xffff / (dice->sides[0] + !dice->count) + 1));
    block->over_36 = (row)(1821);
    block->by_36 = (row)(36);
    block->byte_mask = (row)(0xff);
    block->byte_ones = (row)(0x0101);
    for (ushort lane = 0; lane < ROW; lane++)
        block->index.at[lane] = lane;
    block->lane = block->index.rows[0];
}

static uint count_playing(__global const struct block *block, ushort terminals) {
    row playing = 0;
    EACH_ROW(r) {
        playing -= to_row(block->node.rows[r] >= terminals);
    }
    return sum_lanes(playing);
}

/* Lists the unfinished games, and returns how many there are. It first makes a bit map, in which
 * each SIMD lane gathers a bit from each of 16 rows, so that finished games cost next to
 * nothing. */
STAGE uint list_playing(__global struct block *block, ushort terminals) {
    uint listed = 0;
    for (uint band = 0; band < ROWS / 16; band++) {
        row bits = 0;
#pragma unroll
        for (uint r = 0; r < 16; r++)
            bits |= to_row(block->node.rows[band * 16 + r] >= terminals) & (ushort)(1 << r);
        block->playing_bits.rows[band] = bits;
    }

    /* Bits are taken eight at a time, even past the last, since a branch for each would often be
     * mispredicted. */
    for (uint word = 0; word < CPU_BLOCK / 64; word++) {
        ulong bits = block->playing_bits.fours[word];
        __global uint *entry = block->list + listed;
        for (listed += (uint)popcount(bits); bits; entry += 8)
#pragma unroll
            for (uint i = 0; i < 8; i++, bits &= bits - 1)
                entry[i] = 64 * word + lowest_bit(bits);
    }

    for (uint i = 0; i < listed; i++) {
        uint lane = block->list[i] / 16;
        uint number = lane / ROW * 16 * ROW + block->list[i] % 16 * ROW + lane % ROW;
        block->list[i] = (uint)block->node.at[number] << NUMBER_BITS | number;
    }
    return listed;
}

/* Lists every wanted game as being at `node`, and returns how many there are. */
static uint list_wanted(const struct games *games, uint node) {
    for (uint number = games->begin; number < games->end; number++)
        games->block->list[number - games->begin] = node << NUMBER_BITS | number;
    return games->end - games->begin;
}
