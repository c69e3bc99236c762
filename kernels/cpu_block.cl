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

/* Storage that is read both a row and an entry at a time is a union, which aligns it for its widest
 * member, and is how OpenCL C lets one type be read as another (section 6.2.4.1 of version 1.2). */
union shorts {
    ushort at[STRIDE];
    ulong fours[STRIDE / 4];
    ushort8 eights[STRIDE / 8];
    ushort16 row[STRIDE / ROW];
    uint16 double_row[STRIDE / ROW / 2];
};

union flags {
    uchar at[STRIDE];
    ulong eights[STRIDE / 8];
    uchar16 row[STRIDE / ROW];
};

#define LANES(type, row_type, count)                                                               \
    {                                                                                              \
        type at[count];                                                                            \
        row_type row[(count) / ROW];                                                               \
    }
union indices LANES(index_t, index_row, STRIDE);
union slots LANES(slot_t, slot_row, STRIDE);
union words LANES(uint, uint16, STRIDE);
union trail_indices LANES(index_t, index_row, TRAIL);
union trail_shorts LANES(ushort, ushort16, TRAIL);

/* A game's number is its distance from the start of the block. The games that are still being
 * played form a list, which `number`, `node` and `limb` describe entry by entry. */
struct block {
    ushort16 factor[FACTORS];
    union shorts number;
    union indices node;
    union shorts limb[LIMBS];

    union indices index;
    union slots slot;
    union words composed_index;
    union shorts spare[4];
    union shorts outcome;    /* By number. */
    union shorts settled_at; /* By number. */
    union flags ending;      /* By number, from TABLE_TRIPLE. */

    union trail_indices trail_key;   /* The node or edge of every step that was taken. */
    union trail_shorts trail_number; /* These two only once the list is shorter than the block. */
    union trail_shorts trail_step;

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
    factor stored = &block->factor[which];
    return *stored;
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
static void draw_all(const struct games *games, uint place, __global union shorts *high,
                     __global union shorts *low) {
    struct stream stream = games->stream;
    ulong base = games->first / QUAD;
    for (ulong quad = 0; quad < CPU_BLOCK / QUAD; quad += 8) {
        lane_words words = stream_lanes(stream, base, FIRST_EIGHT + quad, place);
        uint16 even = as_uint16((words.v[0] & LOW_WORD) | words.v[2] << 32);
        uint16 odd = as_uint16((words.v[1] & LOW_WORD) | words.v[3] << 32);
        high->double_row[quad / 8] = even >> 16 | (odd & 0xffff0000U);
        low->double_row[quad / 8] = (even & 0xffffU) | odd << 16;
    }
}

static void draw_few(const struct games *games, uint place, __global union shorts *high,
                     __global union shorts *low) {
    for (size_t i = 0; i < games->listed; i += 8) {
        ulong8 number = convert_ulong8(games->block->number.eights[i / 8]);
        lane_words words = stream_lanes(games->stream, games->first / QUAD, number / QUAD, place);
        ulong8 even = (number & 2) != 0 ? words.v[2] : words.v[0];
        ulong8 odd = (number & 2) != 0 ? words.v[3] : words.v[1];
        uint8 word = convert_uint8((number & 1) != 0 ? odd : even);
        high->eights[i / 8] = convert_ushort8(word >> 16);
        low->eights[i / 8] = convert_ushort8(word);
    }
}

/* Draws a word for every game of the list, into two limbs. */
static void draw(const struct games *games, uint sequence, uint word, uint limb) {
    __global union shorts *high = &games->block->limb[limb], *low = &games->block->limb[limb + 1];
    if (games->listed == CPU_BLOCK)
        draw_all(games, stream_place(sequence, word, 0), high, low);
    else
        draw_few(games, stream_place(sequence, word, 0), high, low);
}

static void redraw_rejected(const struct games *games, uint word, uint limb, size_t row) {
    __global struct block *block = games->block;
    struct dice_batch batch = games->layout->batch;
    for (size_t i = row; i < min(row + ROW, (size_t)games->listed); i++) {
        uint bits = (uint)block->limb[limb].at[i] << 16 | block->limb[limb + 1].at[i];
        if (bits * batch.span >= batch.reject_below)
            continue;
        size_t number = games->listed == CPU_BLOCK ? i : block->number.at[i];
        bits = stream_accept_dice(games->stream, batch, games->first + number, word, bits);
        block->limb[limb].at[i] = (ushort)(bits >> 16);
        block->limb[limb + 1].at[i] = (ushort)bits;
    }
}

/* The high limb of what is left of a word after all its rolls clears nearly every row at once. */
static void draw_dice(const struct games *games, uint word, uint limb) {
    __global struct block *block = games->block;
    __global const union shorts *high = &block->limb[limb], *low = &block->limb[limb + 1];
    ushort span_high = (ushort)(games->layout->batch.span >> 16);
    ushort suspect = (ushort)(games->layout->batch.reject_below >> 16);
    draw(games, SEQUENCE_DICE, word, limb);
    EACH_ROW(i, games->listed) {
        ushort16 span_low = factor_of(block, BY_SPAN), low_limb = ROW_AT(*low, i);
        ushort16 left =
            ROW_AT(*high, i) * span_low + low_limb * span_high + high_product(low_limb, span_low);
        if (any_lane(left <= suspect))
            redraw_rejected(games, word, limb, i);
    }
}

/* Lists the places whose flag is 1, fills the last row with `padding`, and returns how many there
 * are. */
static size_t list_flagged(__global const union flags *flags, uint count,
                           __global union shorts *list, ushort padding) {
    size_t end = 0;
    for (uint i = 0; i < count; i += 8) {
        ulong eight = flags->eights[i / 8];
#pragma unroll
        for (uint lane = 0; lane < 8; lane++) {
            list->at[end] = (ushort)(i + lane);
            end += eight >> 8 * lane & 0xff;
        }
    }
    for (size_t i = end; i % ROW; i++)
        list->at[i] = padding;
    return end;
}

/* Fills the list's last row with games that are over. */
INLINE void set_listed(struct games *games, uint listed) {
    games->listed = listed;
    for (size_t i = listed; i % ROW; i++) {
        games->block->node.at[i] = 0;
        games->block->number.at[i] = CPU_BLOCK;
    }
}
