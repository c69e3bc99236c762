/* Takes a step through a graph that has too many edges to store. Direct play's lists give the legal
 * moves instead. They list the largest first, which is the order of a graph's edges, so a random
 * choice picks the same move either way. */
#include "direct.cl"

/* One word of the bit array `marks`, with only the bits from `first` up to `end` kept. */
INLINE ulong marks_in(__global const ulong *marks, uint word, uint first, uint end) {
    uint left = end - word * 64;
    return marks[word] & (word == first / 64 ? ~0UL << first % 64 : ~0UL) &
           (left < 64 ? (1UL << left) - 1 : ~0UL);
}

/* Picks at random one of the moves that `marks` allows in a slot. Returns its index among the
 * slot's legal moves, or NO_MOVE. */
INLINE uint pick_marked(struct tables tables, __global const struct walk *walk, uint slot,
                        ulong *choice) {
    __global const ulong *marks = TABLE(ulong, tables, walk->marks);
    __global const uint *first_mark = TABLE(uint, tables, walk->slots);
    uint first = first_mark[slot], end = first_mark[slot + 1], count = 0;
    for (uint word = first / 64; word * 64 < end; word++)
        count += (uint)popcount(marks_in(marks, word, first, end));
    uint pick = stream_take_choice(choice, count);
    for (uint word = first / 64; word * 64 < end; word++) {
        ulong found = marks_in(marks, word, first, end);
        if (pick < popcount(found))
            return word * 64 + nth_bit(found, pick) - first;
        pick -= (uint)popcount(found);
    }
    return NO_MOVE;
}

/* Returns the next node, given the roll's column. */
INLINE uint step_edgeless(struct tables tables, __global const struct piece *piece,
                          __global const struct walk *walk, uint node, uint column, bool one_die,
                          ulong *choice, bool trains, uint coin, uint *is_settled) {
    struct lists lists = lists_of(tables, walk);
    ulong open = TABLE(ulong, tables, walk->positions)[node];
    uint index = node * walk->columns + column;
    uint total = column + (one_die ? piece->dice.lowest_face : piece->dice.lowest_total);
    uint first = lists.first_chunk[total] * CHUNK_MOVES,
         end = lists.first_chunk[total + 1] * CHUNK_MOVES, pick;
    if (trains) {
        struct slot slot = {0, count_fitting(lists, first, end, open),
                            walk->slots ? TABLE(ushort, tables, walk->slots)[index] : 0};
        pick = slot.count ? follow_learner(slot, stream_take_choice(choice, slot.count), coin,
                                           piece->explore, is_settled)
                          : NO_MOVE;
    } else {
        pick = pick_marked(tables, walk, index, choice);
    }
    if (pick == NO_MOVE)
        return TABLE(ushort, tables, walk->outcomes)[node];
    ulong move = lists.moves[nth_fitting(lists, first, end, open, pick)];
    return TABLE(uint, tables,
                 walk->next)[index_of(tables, walk, open) - index_of(tables, walk, move)];
}
