/* Direct play: finds a strategy's move from the bit mask of open chips, with no table of positions.
 *
 * Each roll has a list of its moves, best first, in chunks of 64. One lookup for each group of six
 * chips gives a bit mask of the chunk's moves that those chips allow. ANDing the masks leaves the
 * legal moves, which are said to "fit", and the lowest bit is the best of them. */
#include "places.cl"

#define NO_MOVE 0xffffffffU

/* Pointers to an automaton's lists of moves. struct list_tables describes the fields of the same
 * names. */
struct lists {
    __global const uint *first_chunk;
    __global const ulong *moves;
    __global const ulong *legal_masks;
    __global const uint *ties_end;
    uint groups;
    uint reach; /* No move that is sought flips a chip from this place on. */
};

INLINE struct lists lists_of(struct table_pointers tables, SETTINGS struct automaton *automaton) {
    struct lists lists = {TABLE(uint, tables, automaton->lists.first_chunk),
                          TABLE(ulong, tables, automaton->lists.moves),
                          TABLE(ulong, tables, automaton->lists.legal_masks),
                          TABLE(uint, tables, automaton->lists.ties_end),
                          automaton->lists.groups,
                          MAX_GROUPS * GROUP_CHIPS};
    return lists;
}

/* Whether the strategy rolls one die, unless its picks decline it. The automaton must have
 * `has_one_die`. `sum` is the sum of the open chips, if the board is plain. */
INLINE bool rolls_one_die(struct table_pointers tables, SETTINGS struct automaton *automaton,
                          ulong open, uint sum) {
    if (automaton->lists.places) {
        open = uncovered(tables, automaton, open);
        sum = add_up_places(tables, automaton, open, PLACE_VALUE);
    }
    return sum <= automaton->direct.one_die_at_most && !(open & automaton->direct.above_one_die);
}

/* The outcome of a game that ends with these chips open. `sum` is as for rolls_one_die(). */
INLINE uint direct_outcome(struct table_pointers tables, SETTINGS struct automaton *automaton,
                           ulong open, uint sum) {
    if (automaton->direct.scoring == SCORE_DIGITS)
        return TABLE(ushort, tables, automaton->direct.outcomes)[index_of(tables, automaton, open)];
    if (automaton->lists.places)
        return add_up_places(tables, automaton, open, PLACE_WORTH);
    return automaton->direct.scoring == SCORE_SUM ? sum : (uint)popcount(open);
}

/* Which of one group's chips are open. */
INLINE uint group_pattern(ulong open, uint group) {
    return (uint)(open >> group * GROUP_CHIPS) & ((1 << GROUP_CHIPS) - 1);
}

/* Returns a bit for each legal move of a chunk. The groups are looked up in pairs, so that the two
 * loads overlap. On a large board, the rest are skipped as soon as no move is left. */
INLINE ulong moves_that_fit(struct lists lists, uint chunk, ulong open) {
    __global const ulong *legal_masks = lists.legal_masks + chunk * (lists.groups << GROUP_CHIPS);
    ulong moves = ~0UL;
    HOLD(legal_masks);
#pragma unroll
    for (uint group = 0; group < MAX_GROUPS; group += 2) {
        if (group && (group >= lists.groups || group * GROUP_CHIPS >= lists.reach ||
                      (lists.groups > 4 && !moves)))
            break;
        if (group == 2)
            HOLD_IN_LOOP(open);
        moves &= (legal_masks + (group << GROUP_CHIPS))[group_pattern(open, group)];
        if (group + 1 < MAX_GROUPS && group + 1 < lists.groups)
            moves &= (legal_masks + ((group + 1) << GROUP_CHIPS))[group_pattern(open, group + 1)];
    }
    return moves;
}

/* Returns the entry of the best legal move, or NO_MOVE. `total` is the roll's id, and the first
 * `skipped` chunks of its list are not searched. */
INLINE uint find_move(struct lists lists, uint total, uint skipped, ulong open) {
    __global const uint *first_chunk = lists.first_chunk + total;
    uint chunk = first_chunk[0] + skipped;
    uint end = first_chunk[1];
    ulong moves = 0;
    for (; !moves && chunk < end; chunk++)
        moves = moves_that_fit(lists, chunk, open);
    return moves ? (chunk - 1) * CHUNK_MOVES + lowest_bit(moves) : NO_MOVE;
}

/* Pointers to an automaton's table of picks, which struct direct_form describes. */
struct pick_table {
    __global const uint *words, *fields;
    uint bits;
};

INLINE struct pick_table picks_of(struct table_pointers tables,
                                  SETTINGS struct automaton *automaton) {
    struct pick_table picks = {TABLE(uint, tables, automaton->direct.picks),
                               TABLE(uint, tables, automaton->direct.pick_fields),
                               automaton->direct.pick_bits};
    return picks;
}

INLINE ulong locate_pick(struct pick_table picks, ulong open, uint total) {
    return open * picks.bits + picks.fields[total];
}

INLINE uint read_pick(struct pick_table picks, ulong bit, uint total) {
    ulong words = upsample(picks.words[bit / 32 + 1], picks.words[bit / 32]);
    return (uint)(words >> bit % 32) &
           ((1U << (picks.fields[total + 1] - picks.fields[total])) - 1);
}

/* Whether the picks say to roll all the dice, where the one die is offered. */
INLINE bool declines_one_die(struct table_pointers tables, SETTINGS struct automaton *automaton,
                             ulong open) {
    return automaton->direct.picks &&
           read_pick(picks_of(tables, automaton), open * automaton->direct.pick_bits, 0);
}

/* Returns the move that a pick names, or 0 if there is none. */
INLINE ulong picked_move(struct lists lists, ulong open, uint total, uint pick) {
    ulong move = lists.moves[lists.first_chunk[total] * CHUNK_MOVES + pick];
    return move & (ulong)((long)((move & ~open) - 1) >> 63);
}

/* Returns a bit for each legal move of a chunk that comes before entry `end`. */
INLINE ulong tied_moves(struct lists lists, uint chunk, uint end, ulong open) {
    uint tied = end - chunk * CHUNK_MOVES;
    return moves_that_fit(lists, chunk, open) & (tied < CHUNK_MOVES ? (1UL << tied) - 1 : ~0UL);
}

INLINE uint nth_bit(ulong bits, uint n) {
#ifdef __BMI2__
    bits = __builtin_ia32_pdep_di(1UL << n, bits);
#else
    for (; n; n--)
        bits &= bits - 1;
#endif
    return lowest_bit(bits);
}

/* Counts the legal moves from the start of `entry`'s chunk up to entry `end`. */
INLINE uint count_legal(struct lists lists, uint entry, uint end, ulong open) {
    uint count = 0;
    for (uint chunk = entry / CHUNK_MOVES; chunk * CHUNK_MOVES < end; chunk++)
        count += (uint)popcount(tied_moves(lists, chunk, end, open));
    return count;
}

/* Returns the entry of the nth move that count_legal() counts, from 0. */
INLINE uint nth_legal(struct lists lists, uint entry, uint end, ulong open, uint n) {
    for (uint chunk = entry / CHUNK_MOVES; chunk * CHUNK_MOVES < end; chunk++) {
        ulong moves = tied_moves(lists, chunk, end, open);
        if (n < popcount(moves))
            return chunk * CHUNK_MOVES + nth_bit(moves, n);
        n -= (uint)popcount(moves);
    }
    return entry;
}

/* Picks at random among the legal moves that are rated as well as `entry`, the best of them. */
INLINE uint pick_among_ties(struct lists lists, uint entry, ulong open, ulong *choice) {
    uint end = lists.ties_end[entry];
    return nth_legal(lists, entry, end, open,
                     stream_take_choice(choice, count_legal(lists, entry, end, open)));
}
