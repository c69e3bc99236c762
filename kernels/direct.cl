/* A move of Chips without tables of positions. Each roll has a list of moves, best first. For a
 * chunk of 64 of them, one lookup per six chips tells which those chips allow. */
#include "places.cl"

#define NO_MOVE 0xffffffffU

/* A walk's tables. */
struct lists {
    __global const uint *first_chunk;
    __global const ulong *moves;
    __global const ulong *fits;
    __global const uint *ties_end;
    uint groups;
};

INLINE struct lists lists_of(struct tables tables, __global const struct walk *walk) {
    struct lists lists = {TABLE(uint, tables, walk->first_chunk), TABLE(ulong, tables, walk->moves),
                          TABLE(ulong, tables, walk->fits), TABLE(uint, tables, walk->ties_end),
                          walk->groups};
    return lists;
}

INLINE bool rolls_one_die(struct tables tables, __global const struct walk *walk, ulong open,
                          uint sum) {
    if (walk->places && walk->one_die_when != ONE_DIE_NEVER) {
        open = uncovered(tables, walk, open);
        sum = add_up_places(tables, walk, open, PLACE_VALUE);
    }
    return walk->one_die_when == ONE_DIE_SUM
               ? sum <= walk->one_die_at_most
               : walk->one_die_when == ONE_DIE_HIGHEST && !(open & walk->above_one_die);
}

INLINE uint direct_outcome(struct tables tables, __global const struct walk *walk, ulong open,
                           uint sum) {
    if (walk->scoring == SCORE_DIGITS)
        return TABLE(ushort, tables, walk->outcomes)[index_of(tables, walk, open)];
    if (walk->places)
        return add_up_places(tables, walk, open, PLACE_WORTH);
    return walk->scoring == SCORE_SUM ? sum : (uint)popcount(open);
}

/* With `stops_early`, the first group of chips that allows no move rules out the chunk. */
INLINE ulong moves_that_fit(struct lists lists, uint chunk, ulong open, bool stops_early) {
    __global const ulong *fits = lists.fits + ((size_t)chunk * lists.groups << GROUP_CHIPS);
    ulong moves = ~0UL;
#pragma unroll
    for (uint group = 0; group < MAX_GROUPS; group++) {
        if (group && (group == lists.groups || (stops_early && !moves)))
            break;
        moves &=
            (fits + (group << GROUP_CHIPS))[open >> group * GROUP_CHIPS & ((1 << GROUP_CHIPS) - 1)];
    }
    return moves;
}

/* The entry of the best legal move in the roll's chunks from `chunk` on. */
INLINE uint find_move(struct lists lists, uint total, uint chunk, ulong open, uint sum) {
    for (uint end = total <= sum ? lists.first_chunk[total + 1] : 0; chunk < end; chunk++) {
        ulong moves = moves_that_fit(lists, chunk, open, lists.groups > 4);
        if (moves)
            return chunk * CHUNK_MOVES + lowest_bit(moves);
    }
    return NO_MOVE;
}

INLINE ulong tied_moves(struct lists lists, uint chunk, uint end, ulong open) {
    uint tied = end - chunk * CHUNK_MOVES;
    return moves_that_fit(lists, chunk, open, lists.groups > 4) &
           (tied < CHUNK_MOVES ? (1UL << tied) - 1 : ~0UL);
}

INLINE uint nth_bit(ulong bits, uint n) {
    for (; n; n--)
        bits &= bits - 1;
    return lowest_bit(bits);
}

/* Both go through the moves that fit, from the start of `entry`'s chunk up to `end`. */
INLINE uint count_fitting(struct lists lists, uint entry, uint end, ulong open) {
    uint count = 0;
    for (uint chunk = entry / CHUNK_MOVES; chunk * CHUNK_MOVES < end; chunk++)
        count += (uint)popcount(tied_moves(lists, chunk, end, open));
    return count;
}

INLINE uint nth_fitting(struct lists lists, uint entry, uint end, ulong open, uint n) {
    for (uint chunk = entry / CHUNK_MOVES; chunk * CHUNK_MOVES < end; chunk++) {
        ulong moves = tied_moves(lists, chunk, end, open);
        if (n < popcount(moves))
            return chunk * CHUNK_MOVES + nth_bit(moves, n);
        n -= (uint)popcount(moves);
    }
    return entry;
}

/* Picks among the moves that fit and are rated as well as the first that does. */
INLINE uint pick_among_ties(struct lists lists, uint entry, ulong open, ulong *choice) {
    uint end = lists.ties_end[entry];
    return nth_fitting(lists, entry, end, open,
                       stream_take_choice(choice, count_fitting(lists, entry, end, open)));
}
