/* What the GPU shape's two ways of moving have in common. The host sets these to 0 or 1:
 *
 *   TWO_D6        the dice are two ordinary ones, and both always count
 *   NARROW        indices have 16 bits (the CPU shape has this one too)
 *   CHOICES       some moves are picked at random
 *   TRAINING      steps are tallied
 *   LOCAL_TABLE   TABLE_NEXT is copied to local memory
 *   LOCAL_TALLIES so are the tallies
 */

#define EACH_LANE(lane) _Pragma("unroll") for (uint lane = 0; lane < QUAD; lane++)

struct board {
    __global const struct layout *layout;
    __local const ushort *local_next;
    __local uint *local_counters;
    __global uint *counters; /* Low word first. */
    uint outcomes;
    uint rolls;
};

/* Both are counted from the lowest possible. */
struct roll {
    uint total;
    uint first_die;
};

/* Adds to a 64-bit counter with 32-bit atomics: whoever wraps the low word carries. */
INLINE void add_to_counter(__global uint *counter, ulong amount) {
    uint low = (uint)amount, high = (uint)(amount >> 32);
    if (low && atomic_add(counter, low) + low < low)
        high++;
    if (high)
        atomic_add(counter + 1, high);
}

__kernel void known_answers(__global const uint *given, __global uint *answers) {
    given += 6 * get_global_id(0);
    philox4x32_ctr_t counter = {{given[0], given[1], given[2], given[3]}};
    philox4x32_key_t key = {{given[4], given[5]}};
    philox4x32_ctr_t words = philox4x32(counter, key);
    vstore4((uint4)(words.v[0], words.v[1], words.v[2], words.v[3]), get_global_id(0), answers);
}

__kernel void philox_probe(__global uint *sums, ulong seed) {
    struct stream stream = {seed, 0};
    ulong base = get_global_id(0) * PHILOX_PROBE_QUADS;
    uint sum = 0;
    for (uint word = 0; word < 2; word++)
        for (uint quad = 0; quad < PHILOX_PROBE_QUADS; quad++) {
            philox4x32_ctr_t words = stream_quad(stream, base | quad, word);
            sum += words.v[0] + words.v[1] + words.v[2] + words.v[3];
        }
    sums[get_global_id(0)] = sum;
}
