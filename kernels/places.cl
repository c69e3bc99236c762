/* Moves and scores on a board that is not plain, such as one with two rows or with equal chips.
 * These functions visit the chips one by one, and mirror the host's in model/game/game.h and
 * model/game/board.h. */
#include "arena.cl"

/* Reads one PLACE_ field of the lowest place in `bits`. */
INLINE ulong place_field(struct table_pointers tables, SETTINGS struct automaton *automaton,
                         ulong bits, uint field) {
    return TABLE(ulong, tables, automaton->lists.places)[lowest_bit(bits) * PLACE_FIELDS + field];
}

INLINE uint add_up_places(struct table_pointers tables, SETTINGS struct automaton *automaton,
                          ulong bits, uint field) {
    uint sum = 0;
    for (; bits; bits &= bits - 1)
        sum += (uint)place_field(tables, automaton, bits, field);
    return sum;
}

/* The number of a position in tables. On a plain board, it is the bit mask itself. */
INLINE uint index_of(struct table_pointers tables, SETTINGS struct automaton *automaton,
                     ulong open) {
    return automaton->lists.places ? add_up_places(tables, automaton, open, PLACE_STRIDE)
                                   : (uint)open;
}

/* The open chips after a move. Among equal chips, a move flips the highest places that are open. */
INLINE ulong open_after(struct table_pointers tables, SETTINGS struct automaton *automaton,
                        ulong open, ulong move) {
    if (!automaton->lists.places)
        return open ^ move;
    for (; move; move &= move - 1)
        open ^= 1UL << (63 - clz(open & place_field(tables, automaton, move, PLACE_ALIKE)));
    return open;
}

/* The open chips that have no open chip in front of them. */
INLINE ulong uncovered(struct table_pointers tables, SETTINGS struct automaton *automaton,
                       ulong open) {
    ulong chips = 0;
    for (ulong bits = open; bits; bits &= bits - 1)
        chips |= open & place_field(tables, automaton, bits, PLACE_COVER) ? 0 : bits & -bits;
    return chips;
}
