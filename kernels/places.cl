/* A board that is not plain is looked at chip by chip, as in the host's game/board.h. */
#include "arena.cl"

/* A field of the lowest place among `bits`. */
INLINE ulong place_field(struct tables tables, __global const struct walk *walk, ulong bits,
                         uint field) {
    return TABLE(ulong, tables, walk->places)[lowest_bit(bits) * PLACE_FIELDS + field];
}

INLINE uint add_up_places(struct tables tables, __global const struct walk *walk, ulong bits,
                          uint field) {
    uint sum = 0;
    for (; bits; bits &= bits - 1)
        sum += (uint)place_field(tables, walk, bits, field);
    return sum;
}

INLINE uint index_of(struct tables tables, __global const struct walk *walk, ulong open) {
    return walk->places ? add_up_places(tables, walk, open, PLACE_STRIDE) : (uint)open;
}

INLINE ulong open_after(struct tables tables, __global const struct walk *walk, ulong open,
                        ulong move) {
    if (!walk->places)
        return open ^ move;
    for (; move; move &= move - 1)
        open ^= 1UL << (63 - clz(open & place_field(tables, walk, move, PLACE_ALIKE)));
    return open;
}

INLINE ulong uncovered(struct tables tables, __global const struct walk *walk, ulong open) {
    ulong chips = 0;
    for (ulong bits = open; bits; bits &= bits - 1)
        chips |= open & place_field(tables, walk, bits, PLACE_COVER) ? 0 : bits & -bits;
    return chips;
}
