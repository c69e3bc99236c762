/* The state that a GPU work-group shares, and the atomic counters that it adds its results to.
 *
 * The host compiles a variant of the kernel for each set of features that it needs, so that unused
 * features cost no registers. It defines each of these macros as 0 or 1:
 *
 *   DIRECT        the automata have no graph
 *   TWO_D6        a graph is played with two ordinary dice, which always count; with CHOICES, it
 *                 is in local memory and has a `doubtful_from`
 *   CHOICES       some moves are picked at random
 *   TRAINING      steps are tallied
 *   LOCAL_TABLES  the automata's tables are copied to local memory
 *   EDGELESS      the automata's graphs store no edges; with DIRECT too, each can have any form
 *   PAIRS         each automaton is compared with the job's first one
 *   MATCH         the automata are the seats of a match
 *   TOURNAMENT    with MATCH, the match has several rounds
 */
#include "arena.cl"

#define IS_DIRECT(automaton) (DIRECT && (!EDGELESS || (automaton)->form == FORM_DIRECT))
#define IS_EDGELESS(automaton) (EDGELESS && (!DIRECT || (automaton)->form == FORM_EDGELESS))
/* Here a "lane" is one of a work-item's four games, and not a hardware SIMD lane. */
#define EACH_LANE(lane) _Pragma("unroll") for (uint lane = 0; lane < QUAD; lane++)

/* Local memory holds the counters that are kept there, and then the tables. A work-group is given
 * only as much of it as its task uses. */
union local_memory {
    uint words[MOST_LOCAL_BYTES / sizeof(uint)];
    ushort entries[MOST_LOCAL_BYTES / sizeof(ushort)];
};

struct work_group {
    struct task task; /* A private copy, so that the fields in use stay in registers. */
    struct table_pointers tables;
    __local union local_memory *memory;
    __local ushort *entries; /* The start of the tables in local memory. */
    __global uint *counters; /* This group's copy: two words for each counter, low first. */
    uint terminals;          /* This is the same in all the automata. */
};

/* Tables are in local memory only where all the counters are, apart from a tournament's. */
INLINE bool is_local(const struct work_group *group, uint counter) {
    return (LOCAL_TABLES && !TOURNAMENT) || counter < group->task.local_counters;
}

/* Adds to a 64-bit counter with 32-bit atomics: whoever wraps the low word carries. */
INLINE void add_globally(const struct work_group *group, uint counter, ulong amount) {
    __global uint *words = group->counters + 2 * (size_t)counter;
    uint low = (uint)amount;
    uint high = (uint)(amount >> 32);
    if (low && atomic_add(words, low) + low < low)
        high++;
    if (high)
        atomic_add(words + 1, high);
}

/* A counter in local memory has only 32 bits, so the high word and any carry go to global
 * memory. */
INLINE void add_to_counter(const struct work_group *group, uint counter, ulong amount) {
    uint low = (uint)amount;
    if (is_local(group, counter))
        amount = upsample((uint)(amount >> 32) +
                              (atomic_add(&group->memory->words[counter], low) + low < low),
                          0U);
    if (amount)
        add_globally(group, counter, amount);
}

/* Adds 1 to a counter with no carry, since a task has too few games for the low word to wrap. */
INLINE void count_one(const struct work_group *group, uint counter) {
    if (is_local(group, counter))
        atomic_inc(&group->memory->words[counter]);
    else
        atomic_inc(group->counters + 2 * (size_t)counter);
}

/* The self-test: runs Philox on a counter of four words and a key of two for each work-item. The
 * host compares the answers with Random123's published ones. */
__kernel void known_answers(__global const uint *given, __global uint *answers) {
    given += 6 * get_global_id(0);
    philox4x32_ctr_t counter = {{given[0], given[1], given[2], given[3]}};
    philox4x32_key_t key = {{given[4], given[5]}};
    philox4x32_ctr_t words = philox4x32(counter, key);
    vstore4((uint4)(words.v[0], words.v[1], words.v[2], words.v[3]), get_global_id(0), answers);
}

/* The benchmark's ceiling: draws two words for each game and only sums them, to time Philox
 * alone. */
__kernel void philox_probe(__global const uint *key, __global uint *sums) {
    struct stream stream = {upsample(key[1], key[0]), 0};
    ulong base = get_global_id(0) * PHILOX_PROBE_QUADS;
    uint sum = 0;
    for (uint word = 0; word < 2; word++)
        for (uint quad = 0; quad < PHILOX_PROBE_QUADS; quad++) {
            philox4x32_ctr_t words = stream_quad(stream, base | quad, word);
            sum += words.v[0] + words.v[1] + words.v[2] + words.v[3];
        }
    sums[get_global_id(0)] = sum;
}
