/* Access to a job's lookup tables, and the parts of a step through a graph that the CPU and the GPU
 * share. The tables lie in one buffer, the arena. It is passed to a kernel once for each type that
 * it holds, so that no kernel casts a pointer. */
#include "layout.h"

/* The start of one job's tables, as a pointer of each type. */
struct table_pointers {
    __global const uchar *uchars;
    __global const ushort *ushorts;
    __global const uint *uints;
    __global const ulong *ulongs;
    __global const struct automaton *automata;
};

#define ARENA_ARGUMENTS                                                                            \
    __global const uchar *restrict uchars, __global const ushort *restrict ushorts,                \
        __global const uint *restrict uints, __global const ulong *restrict ulongs,                \
        __global const struct automaton *restrict automata

/* The address space of the automaton and the task in play. The GPU kernel works on private copies,
 * or it would read their fields again after every atomic. */
#if CPU
#define SETTINGS __global const
#else
#define SETTINGS const
#endif

#define AT_LINE(array, line) ((array) + (size_t)(line) * (LINE_BYTES / sizeof *(array)))

#define TABLES_OF(task)                                                                            \
    {                                                                                              \
        AT_LINE(uchars, (task)->tables), AT_LINE(ushorts, (task)->tables),                         \
            AT_LINE(uints, (task)->tables), AT_LINE(ulongs, (task)->tables),                       \
            AT_LINE(automata, (task)->tables)                                                      \
    }

/* The table at offset `line` of a job's tables, as an array of `type`. */
#define TABLE(type, tables, line) AT_LINE((tables).type##s, line)

/* The index of the lowest set bit, or 64 if there is none. */
INLINE uint lowest_bit(ulong bits) {
    return (uint)popcount(~bits & (bits - 1));
}

/* The moves for one node and roll are the `count` edges from edge `first`. `own` is 1 + the index
 * among them of the learner's own move, or 0 if it has none. */
struct slot {
    uint first, count, own;
};

INLINE struct slot read_slot(struct table_pointers tables, uint slots, bool is_wide, uint index) {
    ulong wide = is_wide ? TABLE(ulong, tables, slots)[index] : 0;
    uint narrow = is_wide ? 0 : TABLE(uint, tables, slots)[index];
    struct slot slot = {is_wide ? (uint)wide : narrow & 0xffff,
                        is_wide ? (uint)(wide >> 32) & 0xffff : narrow >> 16 & 0xff,
                        is_wide ? (uint)(wide >> 48) : narrow >> 24};
    return slot;
}

INLINE uint read_next(struct table_pointers tables, uint next, bool is_wide, uint edge) {
    return is_wide ? TABLE(uint, tables, next)[edge] : TABLE(ushort, tables, next)[edge];
}

/* Returns the index of the move that a learner makes, and may settle the game. That is the random
 * `pick` if the learner has no own move, or if the coin says to explore and the game has not
 * settled. Otherwise it is the own move. */
INLINE uint follow_learner(struct slot slot, uint pick, uint coin, uint explore, uint *is_settled) {
    uint explores = (slot.own != 0) & !*is_settled & (coin < explore);
    *is_settled |= explores & (coin < stream_settle_below(explore));
    return explores | (slot.own == 0) ? pick : slot.own - 1;
}
