/* The CPU shape's block of games, and how it draws their random words.
 *
 * Every stage is a short loop over the whole block: either vector arithmetic, or table lookups that
 * do not depend on each other. A core overlaps those far better than the steps of a single game. */

#if NARROW
typedef ushort16 index_row;
typedef uint16 slot_row;
#define to_index_row convert_ushort16
#else
typedef uint16 index_row;
typedef ulong16 slot_row;
#define to_index_row convert_uint16
#endif

#define INDEX_ROW(array, i) (*(__global index_row *)((array) + (i)))

enum {
    LIMB_DICE = 0,    /* Two limbs, high first. */
    LIMB_CHOICE = 2,  /* Four. */
    LIMB_COINS = 6,   /* Two. */
    LIMB_SETTLED = 8, /* The step at which the game stopped exploring. */
    LIMBS = 10,       /* They are moved in pairs. */

    /* The padding keeps the arrays off each other's cache sets, and their rows aligned. */
    STRIDE = CPU_BLOCK + 64,
    TRAIL = STRIDE * (MAX_TABLE_CHIPS + 1),
};

enum { BY_SIDES, BY_SPAN, BY_36, BY_1296, OVER_6, OVER_36, COUNT_MASK, FACTORS };

/* A game's number is its distance from the start of the block. The games that are still being
 * played form a list, which `number`, `node` and `limb` describe entry by entry. */
struct block {
    ushort16 factor[FACTORS];
    ushort number[STRIDE];
    index_t node[STRIDE];
    ushort limb[LIMBS][STRIDE];

    index_t index[STRIDE];
    slot_t slot[STRIDE];
    ushort spare[4][STRIDE];
    ushort outcome[STRIDE];    /* By number. */
    ushort settled_at[STRIDE]; /* By number. */
    uchar ending[STRIDE];      /* By number, from TABLE_TRIPLE. */

    index_t trail_key[TRAIL];   /* The node or edge of every step that was taken. */
    ushort trail_number[TRAIL]; /* These two only once the list is shorter than the block. */
    ushort trail_step[TRAIL];

    uint ending_pairs[(STILL_PLAYING + 1) << 8]; /* By two endings. */
};

typedef char scratch_is_large_enough[sizeof(struct block) <= CPU_SCRATCH_BYTES ? 1 : -1];

struct games {
    __global struct block *block;
    __global const struct layout *layout;
    struct stream stream;
    ulong first; /* The game that has number 0; a multiple of CPU_BLOCK. */
    uint listed; /* The length of the list. Entries up to the end of its last row are harmless. */
    uint trail;  /* The length of the trail. */
    uint whole_steps; /* The steps at its start that every game of the block took. */
};

#define EACH_ROW(i, count) for (size_t i = 0, i##_end = (count); i < i##_end; i += ROW)

/* Table lookups stay scalar: on most cores a gather instruction is slower. */
#define EACH_ENTRY(i, count)                                                                       \
    EACH_ROW(i##_row, count)                                                                       \
    _Pragma("unroll") for (size_t i##_lane = 0, i = i##_row; i##_lane < ROW; i##_lane++, i++)

INLINE ushort16 factor_of(__global struct block *block, uint which) {
    return *(factor)&block->factor[which];
}

static void set_factors(__global struct block *block, __global const struct layout *layout) {
    block->factor[BY_SPAN] = (ushort16)((ushort)layout->batch.span);
    block->factor[BY_36] = (ushort16)(36);
    block->factor[BY_1296] = (ushort16)(1296);
    /* 2^16 / n, rounded up. The quotients of all numbers below 1296 are exact. */
    block->factor[OVER_6] = (ushort16)(10923);
    block->factor[OVER_36] = (ushort16)(1821);
    block->factor[COUNT_MASK] = (ushort16)((1 << INDEX_BITS / 2) - 1);
}

/* Draws a word for every game of the block, by number. */
static void draw_all(const struct games *games, uint place, __global ushort *high,
                     __global ushort *low) {
    struct stream stream = games->stream;
    ulong base = games->first / QUAD;
    for (ulong quad = 0; quad < CPU_BLOCK / QUAD; quad += 8) {
        lane_words words = stream_lanes(stream, base, FIRST_EIGHT + quad, place);
        uint16 even = as_uint16((words.v[0] & LOW_WORD) | words.v[2] << 32);
        uint16 odd = as_uint16((words.v[1] & LOW_WORD) | words.v[3] << 32);
        *(__global uint16 *)(high + quad * QUAD) = even >> 16 | (odd & 0xffff0000U);
        *(__global uint16 *)(low + quad * QUAD) = (even & 0xffffU) | odd << 16;
    }
}

static void draw_few(const struct games *games, uint place, __global ushort *high,
                     __global ushort *low) {
    for (size_t i = 0; i < games->listed; i += 8) {
        ulong8 number = convert_ulong8(*(__global ushort8 *)(games->block->number + i));
        lane_words words = stream_lanes(games->stream, games->first / QUAD, number / QUAD, place);
        ulong8 even = (number & 2) != 0 ? words.v[2] : words.v[0];
        ulong8 odd = (number & 2) != 0 ? words.v[3] : words.v[1];
        uint8 word = convert_uint8((number & 1) != 0 ? odd : even);
        *(__global ushort8 *)(high + i) = convert_ushort8(word >> 16);
        *(__global ushort8 *)(low + i) = convert_ushort8(word);
    }
}

/* Draws a word for every game of the list, into two limbs. */
static void draw(const struct games *games, uint sequence, uint word, uint limb) {
    __global ushort *high = games->block->limb[limb], *low = games->block->limb[limb + 1];
    if (games->listed == CPU_BLOCK)
        draw_all(games, stream_place(sequence, word, 0), high, low);
    else
        draw_few(games, stream_place(sequence, word, 0), high, low);
}

static void redraw_rejected(const struct games *games, uint word, uint limb, size_t row) {
    __global struct block *block = games->block;
    struct dice_batch batch = games->layout->batch;
    for (size_t i = row; i < min(row + ROW, (size_t)games->listed); i++) {
        uint bits = (uint)block->limb[limb][i] << 16 | block->limb[limb + 1][i];
        if (bits * batch.span >= batch.reject_below)
            continue;
        size_t number = games->listed == CPU_BLOCK ? i : block->number[i];
        bits = stream_accept_dice(games->stream, batch, games->first + number, word, bits);
        block->limb[limb][i] = (ushort)(bits >> 16);
        block->limb[limb + 1][i] = (ushort)bits;
    }
}

/* The high limb of what is left of a word after all its rolls clears nearly every row at once. */
static void draw_dice(const struct games *games, uint word, uint limb) {
    __global struct block *block = games->block;
    __global const ushort *high = block->limb[limb], *low = block->limb[limb + 1];
    ushort span_high = (ushort)(games->layout->batch.span >> 16);
    ushort suspect = (ushort)(games->layout->batch.reject_below >> 16);
    draw(games, SEQUENCE_DICE, word, limb);
    EACH_ROW(i, games->listed) {
        ushort16 span_low = factor_of(block, BY_SPAN), low_limb = ROW_AT(ushort, low, i);
        ushort16 left = ROW_AT(ushort, high, i) * span_low + low_limb * span_high +
                        high_product(low_limb, span_low);
        if (any_lane(left <= suspect))
            redraw_rejected(games, word, limb, i);
    }
}

/* Lists the places whose flag is 1, fills the last row with `padding`, and returns how many there
 * are. */
static size_t list_flagged(__global const uchar *flags, uint count, __global ushort *list,
                           ushort padding) {
    __global ushort *end = list;
    for (uint i = 0; i < count; i += 8) {
        ulong eight = *(__global const ulong *)(flags + i);
#pragma unroll
        for (uint lane = 0; lane < 8; lane++) {
            *end = (ushort)(i + lane);
            end += eight >> 8 * lane & 0xff;
        }
    }
    vstore16((ushort16)(padding), 0, end);
    return (size_t)(end - list);
}

/* Fills the list's last row with games that are over. */
INLINE void set_listed(struct games *games, uint listed) {
    games->listed = listed;
    vstore16((index_row)(0), 0, games->block->node + listed);
    vstore16((ushort16)(CPU_BLOCK), 0, games->block->number + listed);
}
