/* The state that a GPU work-group shares, and the atomic counters that it adds its results to.
 *
 * The host compiles a variant of the kernel for each set of features that it needs, so that unused
 * features cost no registers. It defines each of these macros as 0 or 1:
 *
 *   DIRECT        the walks have no graph
 *   TWO_D6        the dice are two ordinary ones, and both always count
 *   CHOICES       some moves are picked at random
 *   TRAINING      steps are tallied
 *   LOCAL_TABLES  the walks' tables are copied to local memory
 *   EDGELESS      the walks' graphs store no edges; with DIRECT too, each walk can have any form
 *   CONTEST       the walks are compared with each other, in pairs or in a match
 *   TOURNAMENT    with CONTEST, the match has several rounds
 */
#include "arena.cl"

#define IS_DIRECT(walk) (DIRECT && (!EDGELESS || (walk)->form == FORM_DIRECT))
#define IS_EDGELESS(walk) (EDGELESS && (!DIRECT || (walk)->form == FORM_EDGELESS))
/* Here a "lane" is one of a work-item's four games, and not a hardware SIMD lane. */
#define EACH_LANE(lane) _Pragma("unroll") for (uint lane = 0; lane < QUAD; lane++)

/* Local memory holds the counters that are kept there, and then the tables. */
union local_word {
    uint counter;
    ushort entries[2];
};

struct group {
    __global const struct piece *piece;
    struct tables tables;
    __local union local_word *memory;
    __global uint *counters; /* This group's copy: two words for each counter, low first. */
    uint kept_locally;       /* How many of the first counters are in local memory. */
};

/* One throw, as two columns: that of all the dice, and that of the first die alone. */
struct roll {
    uint total;
    uint first_die;
};

/* The address of one entry of a walk's table in local memory. */
INLINE __local ushort *local_entry(const struct group *group, __global const struct walk *walk,
                                   uint index) {
    index += walk->local_at;
    return &group->memory[group->kept_locally + index / 2].entries[index % 2];
}

/* Adds to a 64-bit counter with 32-bit atomics: whoever wraps the low word carries. */
INLINE void add_globally(const struct group *group, uint counter, ulong amount) {
    __global uint *words = group->counters + 2 * (size_t)counter;
    uint low = (uint)amount, high = (uint)(amount >> 32);
    if (low && atomic_add(words, low) + low < low)
        high++;
    if (high)
        atomic_add(words + 1, high);
}

/* A counter in local memory has only 32 bits, so the high word and any carry go to global
 * memory. */
INLINE void add_to_counter(const struct group *group, uint counter, ulong amount) {
    uint low = (uint)amount;
    if (counter < group->kept_locally)
        amount +=
            ((ulong)(atomic_add(&group->memory[counter].counter, low) + low < low) << 32) - low;
    if (amount)
        add_globally(group, counter, amount);
}

/* Adds 1 to a counter with no carry, since a piece has too few games for the low word to wrap. */
INLINE void count_one(const struct group *group, uint counter) {
    if (counter < group->kept_locally)
        atomic_inc(&group->memory[counter].counter);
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
