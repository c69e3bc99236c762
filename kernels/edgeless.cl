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

INLINE uint count_marked(__global const ulong *marks, uint first, uint end) {
    uint count = 0;
    for (uint word = first / 64; word * 64 < end; word++)
        count += (uint)popcount(marks_in(marks, word, first, end));
    return count;
}

/* Returns how far from `first` the marked bit with the number `pick` lies. */
INLINE uint nth_marked(__global const ulong *marks, uint first, uint end, uint pick) {
    for (uint word = first / 64; word * 64 < end; word++) {
        ulong found = marks_in(marks, word, first, end);
        if (pick < popcount(found))
            return word * 64 + nth_bit(found, pick) - first;
        pick -= (uint)popcount(found);
    }
    return 0;
}

/* Returns the index of the next position, given the roll's column, or NO_MOVE. */
INLINE uint find_next_index(struct table_pointers tables, SETTINGS struct piece *piece,
                            SETTINGS struct walk *walk, uint node, uint column, bool one_die,
                            ulong *choice, bool trains, uint coin, uint *is_settled) {
    struct lists lists = lists_of(tables, walk);
    ulong open = TABLE(ulong, tables, walk->positions)[node];
    uint index = node * walk->columns + column;
    uint total = column + (one_die ? piece->dice.lowest_face : piece->dice.lowest_total);
    uint first = lists.first_chunk[total] * CHUNK_MOVES,
         end = lists.first_chunk[total + 1] * CHUNK_MOVES;
    __global const ulong *marks = TABLE(ulong, tables, walk->marks);
    __global const uint *first_marks = TABLE(uint, tables, walk->first_marks);
    bool has_marks = !trains || walk->marks;
    uint first_mark = has_marks ? first_marks[index] : 0,
         end_mark = has_marks ? first_marks[index + 1] : 0;
    struct slot slot = {0,
                        has_marks ? count_marked(marks, first_mark, end_mark)
                                  : count_fitting(lists, first, end, open),
                        trains && walk->own_moves ? TABLE(ushort, tables, walk->own_moves)[index]
                                                  : 0};
    if (!slot.count)
        return NO_MOVE;
    uint pick = stream_take_choice(choice, slot.count);
    if (trains)
        pick = follow_learner(slot, pick, coin, piece->explore, is_settled);
    if (has_marks)
        pick = nth_marked(marks, first_mark, end_mark, pick);
    ulong move = lists.moves[nth_fitting(lists, first, end, open, pick)];
    return index_of(tables, walk, open) - index_of(tables, walk, move);
}

/* The node that follows `node`, given the result of find_next_index(). */
INLINE uint next_node(struct table_pointers tables, SETTINGS struct walk *walk, uint node,
                      uint index) {
    return index == NO_MOVE ? TABLE(ushort, tables, walk->node_outcomes)[node]
                            : TABLE(uint, tables, walk->nodes)[index];
}
