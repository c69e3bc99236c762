/* Direct play in the CPU shape. Most moves are in their roll's first chunk, and that is tried for
 * every game with no branch. The games that miss there go through the rest afterwards. */
#include "cpu_draw.cl"
#include "direct.cl"

enum { TOTAL_BITS = 7 };

/* Each step reads the games from one side, and writes those that moved to the other. */
struct sides {
    __global const struct direct_games *from;
    __global struct direct_games *to;
};

INLINE uint total_at(const struct games *games, __global const struct walk *walk, uint step,
                     uint entry, ulong open) {
    __global const struct block *block = games->block;
    uint all = games->piece->dice.lowest_total + block->total[step].at[entry % CPU_BLOCK];
    uint one = games->piece->dice.lowest_face + block->first_die[step].at[entry % CPU_BLOCK];
    return rolls_one_die(games->tables, walk, open, entry >> NUMBER_BITS) ? one : all;
}

/* Leaves each game's entry among the moves, and below it the total, in `found`; or 0 for a miss. */
INLINE void try_first_chunks(const struct games *games, __global const struct walk *walk,
                             struct sides sides, uint step, uint listed, bool has_one_die,
                             uint groups) {
    __global struct block *block = games->block;
    __global const union shorts *totals = &block->total[step];
    struct lists lists = lists_of(games->tables, walk);
    uint lowest = games->piece->dice.lowest_total;
    lists.groups = groups;
    for (size_t i = 0; i < listed; i++) {
        uint entry = sides.from->entry[i];
        ulong open = sides.from->open[i];
        uint total = has_one_die ? total_at(games, walk, step, entry, open)
                                 : lowest + totals->at[entry % CPU_BLOCK];
        uint chunk = lists.first_chunk[total],
             best = lowest_bit(moves_that_fit(lists, chunk, open, false));
        block->found[i] =
            ((chunk * CHUNK_MOVES + best) << TOTAL_BITS | total) & (best / CHUNK_MOVES - 1);
    }
}

/* Returns how many games moved, and lists the others in `list`. */
STAGE uint make_found_moves(__global struct block *block, __global const ulong *moves,
                            struct sides sides, uint listed) {
    size_t kept = 0;
    for (size_t i = 0; i < listed; i++) {
        uint found = block->found[i];
        sides.to->open[kept] = sides.from->open[i] ^ moves[found >> TOTAL_BITS];
        sides.to->entry[kept] = sides.from->entry[i] - (found % (1 << TOTAL_BITS) << NUMBER_BITS);
        block->list[i - kept] = (uint)i;
        kept += found != 0;
    }
    return (uint)kept;
}

INLINE bool searches_all(__global const struct walk *walk) {
    return walk->ties_end || walk->places;
}

/* Moves or ends the games in `list`, or all if they skip the first chunks, and returns how many
 * have now moved.
 */
STAGE uint search_chunks(const struct games *games, __global const struct walk *walk,
                         struct sides sides, uint step, uint count, uint kept) {
    __global struct block *block = games->block;
    struct lists lists = lists_of(games->tables, walk);
    bool chooses = walk->ties_end, takes_all = searches_all(walk);
    for (uint i = 0; i < count; i++) {
        uint at = takes_all ? i : block->list[i], entry = sides.from->entry[at],
             number = entry % CPU_BLOCK;
        ulong open = sides.from->open[at];
        uint total = total_at(games, walk, step, entry, open);
        uint found = find_move(lists, total, lists.first_chunk[total] + !takes_all, open,
                               entry >> NUMBER_BITS);
        if (found == NO_MOVE) {
            block->node.at[number] =
                (ushort)direct_outcome(games->tables, walk, open, entry >> NUMBER_BITS);
            continue;
        }
        if (chooses) {
            ulong fraction = block->fraction[number];
            found = pick_among_ties(lists, found, open, &fraction);
            block->fraction[number] = fraction;
        }
        sides.to->open[kept] = open_after(games->tables, walk, open, lists.moves[found]);
        sides.to->entry[kept++] = entry - (total << NUMBER_BITS);
    }
    return kept;
}

STAGE uint step_direct(const struct games *games, __global const struct walk *walk,
                       struct sides sides, uint step, uint listed) {
    if (walk->one_die_when != ONE_DIE_NEVER)
        try_first_chunks(games, walk, sides, step, listed, true, walk->groups);
    else if (walk->groups == 4) /* The first boards that have no tables get a loop of their own. */
        try_first_chunks(games, walk, sides, step, listed, false, 4);
    else
        try_first_chunks(games, walk, sides, step, listed, false, walk->groups);
    uint kept =
        make_found_moves(games->block, TABLE(ulong, games->tables, walk->moves), sides, listed);
    return search_chunks(games, walk, sides, step, listed - kept, kept);
}

/* Leaves each wanted game's outcome in `node`. */
static void walk_direct(struct games *games, __global const struct walk *walk) {
    __global struct block *block = games->block;
    uint listed = games->end - games->begin;
    for (uint i = 0; i < listed; i++) {
        block->direct[0].entry[i] = walk->start_sum << NUMBER_BITS | (games->begin + i);
        block->direct[0].open[i] = walk->start;
    }
    for (uint step = 0; listed && step < games->piece->dice.max_steps; step++) {
        struct sides sides = {&block->direct[step % 2], &block->direct[1 - step % 2]};
        roll_up_to(games, step);
        if (walk->ties_end && draw_choice(games, step, true))
            list_choices(block, sides.from->entry, listed, true);
        listed = searches_all(walk) ? search_chunks(games, walk, sides, step, listed, 0)
                                    : step_direct(games, walk, sides, step, listed);
    }
}
