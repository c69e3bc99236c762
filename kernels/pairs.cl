/* Compares two automata's scores on the same dice, for CONTEST_PAIRS. The differences are summed in
 * private variables, which the caller then adds to the task's counters. */
#include "arena.cl"

struct pair {
    ulong counter[PAIR_COUNTERS];
};

/* Adds a game in which this automaton reached `terminal` and the first automaton reached `against`.
 * `scores` is the task's table of that name. */
INLINE void add_difference(struct pair *pair, struct table_pointers tables, uint scores,
                           uint terminal, uint against) {
    pair->counter[PAIR_BETTER] += terminal < against;
    pair->counter[PAIR_WORSE] += terminal > against;
    /* The branches write no counter, or LLVM would merge their stores and need a stack. */
    ulong low = (terminal - against) * (terminal - against);
    ulong high = 0;
    if (scores) {
        ulong distance = TABLE(ulong, tables, scores)[max(terminal, against)] -
                         TABLE(ulong, tables, scores)[min(terminal, against)];
        low = distance * distance;
        high = mul_hi(distance, distance);
    }

    pair->counter[PAIR_SQUARES] += (uint)low;
    pair->counter[PAIR_SQUARES + 1] += low >> 32;
    pair->counter[PAIR_SQUARES + 2] += (uint)high;
    pair->counter[PAIR_SQUARES + 3] += high >> 32;
}
