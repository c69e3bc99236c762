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
INLINE uint find_next_index(struct table_pointers tables, SETTINGS struct task *task,
                            SETTINGS struct automaton *automaton, uint node, uint column,
                            bool one_die, ulong *choice, bool trains, uint coin, uint *is_settled) {
    struct lists lists = lists_of(tables, automaton);
    ulong open = TABLE(ulong, tables, automaton->edgeless.positions)[node];
    uint index = node * automaton->columns + column;
    uint total = column + (one_die ? task->dice.lowest_face : task->dice.lowest_total);
    uint first = lists.first_chunk[total] * CHUNK_MOVES;
    uint end = lists.first_chunk[total + 1] * CHUNK_MOVES;
    __global const ulong *marks = TABLE(ulong, tables, automaton->edgeless.marks);
    __global const uint *first_marks = TABLE(uint, tables, automaton->edgeless.first_marks);
    bool has_marks = !trains || automaton->edgeless.marks;
    uint first_mark = has_marks ? first_marks[index] : 0;
    uint end_mark = has_marks ? first_marks[index + 1] : 0;
    struct slot slot = {0,
                        has_marks ? count_marked(marks, first_mark, end_mark)
                                  : count_legal(lists, first, end, open),
                        trains && automaton->edgeless.own_moves
                            ? TABLE(ushort, tables, automaton->edgeless.own_moves)[index]
                            : 0};
    if (!slot.count)
        return NO_MOVE;

    uint pick = stream_take_choice(choice, slot.count);
    if (trains)
        pick = follow_learner(slot, pick, coin, task->explore, is_settled);
    if (has_marks)
        pick = nth_marked(marks, first_mark, end_mark, pick);
    ulong move = lists.moves[nth_legal(lists, first, end, open, pick)];
    return index_of(tables, automaton, open) - index_of(tables, automaton, move);
}

/* The node that follows `node`, given the result of find_next_index(). */
INLINE uint next_node(struct table_pointers tables, SETTINGS struct automaton *automaton, uint node,
                      uint index) {
    return index == NO_MOVE ? TABLE(ushort, tables, automaton->edgeless.node_outcomes)[node]
                            : TABLE(uint, tables, automaton->edgeless.nodes)[index];
}
