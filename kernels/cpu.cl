/* The CPU shape. A work-item takes a ticket for a core's scratch memory and counters, and then
 * takes blocks of games until none is left, so that all cores finish together. */

enum { TICKET_COPY, TICKET_BLOCKS };
enum { BLOCKS_PER_TICKET = 8 };

__kernel void play(__global const struct layout *layout, __global uchar *out, uint copies,
                   ulong seed, uint purpose, ulong first, uint count,
                   __global struct block *blocks_by_core) {
    volatile __global uint *tickets = (volatile __global uint *)out;
    size_t copy = atomic_inc(&tickets[TICKET_COPY]);
    if (copy >= copies)
        return;
    __global ulong *counters = (__global ulong *)(out + CPU_TICKET_BYTES) + copy * layout->counters;
    __global struct block *block = &blocks_by_core[copy];
    struct games games = {block, layout, {seed, purpose}, 0, 0, 0, 0};

    bool composed = NARROW && layout->offset[TABLE_LEAD] != 0;
    set_factors(block, layout);
    if (composed)
        begin_composed(block, layout->outcomes);

    ulong end = first + count, base = first / CPU_BLOCK * CPU_BLOCK;
    uint blocks = (uint)((end - base + CPU_BLOCK - 1) / CPU_BLOCK);
    for (uint taken; (taken = atomic_add(&tickets[TICKET_BLOCKS], BLOCKS_PER_TICKET)) < blocks;)
        for (uint i = taken; i < min(taken + BLOCKS_PER_TICKET, blocks); i++) {
            games.first = base + (ulong)i * CPU_BLOCK;
            uint begin = (uint)(max(first, games.first) - games.first);
            uint stop = (uint)min(end - games.first, (ulong)CPU_BLOCK);
            if (composed && stop - begin == CPU_BLOCK)
                compose_block(&games, counters);
            else
                walk_block(&games, begin, stop, counters);
        }
    if (composed)
        end_composed(block, layout->outcomes, counters);
}
