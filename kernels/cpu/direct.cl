/* Plays a block of games on the CPU by direct play (direct.cl), with no graph.
 *
 * The unfinished games are "listed" at the front of the block's `direct` and `numbers`, and one
 * that ends is replaced by the last. Most moves are in the first chunk of their roll's list, so a
 * step tries that chunk for every game with no branch. Only the games that miss there search the
 * rest. */
#include "cpu/draw.cl"
#include "direct.cl"

/* The functions here take `groups` as an argument, so that a constant can unroll their loops. */
#define EACH_GROUP(group, groups)                                                                  \
    _Pragma("unroll") for (uint group = 0; group < MAX_GROUPS; group++) if (group < (groups))

/* Which of a group's chips are open. */
INLINE size_t pattern_of(__global const union direct_state *game, uint group) {
    return group < 8 ? game->groups[group]
                     : game->chips.y >> group * GROUP_CHIPS & ((1 << GROUP_CHIPS) - 1);
}

/* Adds up the open chips by `group_sums`. */
INLINE uint sum_open(__global const ushort *group_sums, __global const union direct_state *game,
                     uint groups) {
    uint sum = 0;
    EACH_GROUP(group, groups) {
        sum += (group_sums + (group << GROUP_CHIPS))[pattern_of(game, group)];
    }
    return sum;
}

/* Sets each listed game's `column` to the id of its roll. */
STAGE void find_rolls(const struct games *games, __global const struct automaton *automaton,
                      uint step, uint listed) {
    __global struct block *block = games->block;
    __global const struct dice_layout *dice = &games->task->dice;
    __global const ushort *group_sums = TABLE(ushort, games->tables, automaton->direct.group_sums);
    ushort lowest = (ushort)dice->lowest_total;
    EACH_ROW(r) {
        block->column.rows[r] = block->total[step].rows[r] + lowest;
    }

    for (uint i = 0; automaton->direct.has_one_die && i < listed; i++) {
        __global const union direct_state *game = &block->direct[i];
        uint number = block->numbers[i];
        uint sum =
            automaton->lists.places ? 0 : sum_open(group_sums, game, automaton->lists.groups);
        if (rolls_one_die(games->tables, automaton, game->chips.y, sum) &&
            !declines_one_die(games->tables, automaton, game->chips.y))
            block->column.at[number] =
                (ushort)(dice->lowest_face + block->first_die[step].at[number]);
    }
}

/* Flips the highest open chip of each of some stacks. */
INLINE ulong flip_tops(ulong open, ulong stacks, ulong runs_on) {
    return open & (~stacks | (open >> 1 & runs_on));
}

/* Makes each listed game's move if it is in its roll's first chunk. The move's index there goes in
 * `move_indices`, with CHUNK_MOVES for a miss, which selects the empty move. Each 64 bytes of
 * `move_indices` are a transposed 8 x 8 matrix, so that list_misses() can gather them into one
 * word. The loop takes eight games at a time, and may step a few past the last. */
INLINE void try_first_chunks(const struct games *games, __global const struct automaton *automaton,
                             uint listed, uint groups, bool is_plain) {
    __global struct block *block = games->block;
    __global const ulong *first_chunks =
        TABLE(ulong, games->tables, automaton->direct.first_chunks);
    ulong runs_on = first_chunks[first_chunk_words(groups) + FIRST_CHUNK_RUNS_ON];
    EACH_ROW(r) {
        block->index.rows[r] = block->column.rows[r] * (ushort)first_chunk_words(groups);
    }

    for (size_t first = 0; first < listed; first += 8) {
        __global union direct_state *eight = &block->direct[first];
        __global const ushort *numbers = &block->numbers[first];
        __global uchar *move_indices = &block->move_indices.at[first / 64 * 64 + first / 8 % 8];
#pragma unroll
        for (size_t i = 0; i < 8; i++) {
            __global const ulong *chunk = first_chunks + block->index.at[numbers[i]];
            ulong legal = ~0UL;
            ulong open = is_plain ? 0 : eight[i].halves[1];
            EACH_GROUP(group, groups) {
                legal &= (chunk + FIRST_CHUNK_MASKS +
                          (group << GROUP_CHIPS))[is_plain ? pattern_of(&eight[i], group)
                                                           : group_pattern(open, group)];
            }
            if (!is_plain)
                legal &= -legal & chunk[FIRST_CHUNK_QUICK];
            size_t move_index = popcount(~legal & (legal - 1));
            move_indices[8 * i] = (uchar)move_index;
            if (is_plain)
                eight[i].chips ^= vload2(move_index, chunk);
            else
                eight[i].halves[1] = flip_tops(flip_tops(open, chunk[2 * move_index], runs_on),
                                               chunk[2 * move_index + 1], runs_on);
        }
    }
}

/* Writes to `list`, in order, the indices in `direct` of the games that found no move in their
 * first chunk. Returns how many there are. */
STAGE uint list_misses(__global struct block *block, uint listed) {
    uint count = 0;
    for (uint first = 0; first < listed; first += 64) {
        ulong bits = 0;
#pragma unroll
        for (uint i = 0; i < 8; i++)
            bits |= (block->move_indices.eights[first / 8 + i] / CHUNK_MOVES & 0x0101010101010101UL)
                    << i;
        for (bits &= listed - first < 64 ? (1UL << (listed - first)) - 1 : ~0UL; bits;
             bits &= bits - 1)
            block->list[count++] = first + lowest_bit(bits);
    }
    return count;
}

/* Searches the lists for the moves of `count` games, and removes those that have none. With
 * `has_tried`, they are the misses in `list`, and otherwise all the listed games. It goes
 * backwards, so that a removal displaces no game that is still to come. Returns how many of the
 * `listed` games are left. */
INLINE uint search_chunks(const struct games *games, __global const struct automaton *automaton,
                          uint count, uint listed, bool has_tried, uint groups, bool is_plain) {
    __global struct block *block = games->block;
    struct table_pointers tables = games->tables;
    __global const ushort *group_sums = TABLE(ushort, tables, automaton->direct.group_sums);
    struct lists lists = lists_of(tables, automaton);
    bool chooses = !has_tried && automaton->lists.ties_end;
    bool adds_up = is_plain ? automaton->direct.scoring == SCORE_SUM
                            : automaton->direct.scoring != SCORE_DIGITS;
    lists.groups = groups;

    while (count--) {
        uint at = has_tried ? block->list[count] : count;
        uint number = block->numbers[at];
        __global union direct_state *game = &block->direct[at];
        ulong open = game->chips.y;
        uint total = block->column.at[number];
        uint found = find_move(lists, total, has_tried && is_plain, open);
        if (found == NO_MOVE) {
            if (!is_plain)
                game->chips.x = spread_groups(open);
            block->node.at[number] = (ushort)(adds_up ? sum_open(group_sums, game, groups)
                                                      : direct_outcome(tables, automaton, open, 0));
            game->chips = block->direct[--listed].chips;
            block->numbers[at] = block->numbers[listed];
            continue;
        }
        if (chooses) {
            ulong fraction = block->fraction[number];
            found = pick_among_ties(lists, found, open, &fraction);
            block->fraction[number] = fraction;
        }
        open = is_plain ? open ^ lists.moves[found]
                        : open_after(tables, automaton, open, lists.moves[found]);
        game->chips = (ulong2)(spread_groups(open), open);
    }
    return listed;
}

INLINE uint try_and_search(const struct games *games, __global const struct automaton *automaton,
                           uint listed, uint groups, bool is_plain) {
    try_first_chunks(games, automaton, listed, groups, is_plain);
    return search_chunks(games, automaton, list_misses(games->block, listed), listed, true, groups,
                         is_plain);
}

/* Removes the games whose byte in `move_indices` says that they had no move, on a plain board.
 * Returns how many are left. */
INLINE uint remove_ended(const struct games *games, __global const struct automaton *automaton,
                         uint listed) {
    __global struct block *block = games->block;
    __global const ushort *group_sums = TABLE(ushort, games->tables, automaton->direct.group_sums);
    for (uint ended = list_misses(block, listed); ended--;) {
        __global union direct_state *game = &block->direct[block->list[ended]];
        __global ushort *number = &block->numbers[block->list[ended]];
        game->chips.x = spread_groups(game->chips.y);
        block->node.at[*number] =
            (ushort)direct_outcome(games->tables, automaton, game->chips.y,
                                   sum_open(group_sums, game, automaton->lists.groups));
        game->chips = block->direct[--listed].chips;
        *number = block->numbers[listed];
    }
    return listed;
}

/* Picks among all the legal moves with no branch, on a plain board whose rolls have at most two
 * chunks. */
INLINE uint pick_any(const struct games *games, __global const struct automaton *automaton,
                     uint listed, uint groups) {
    __global struct block *block = games->block;
    struct lists lists = lists_of(games->tables, automaton);
    for (size_t i = 0; i < listed; i++) {
        __global union direct_state *game = &block->direct[i];
        uint number = block->numbers[i];
        uint total = block->column.at[number];
        uint chunk = lists.first_chunk[total];
        uint last = lists.first_chunk[total + 1] - 1;
        ulong legal = ~0UL;
        ulong later = -(ulong)(last - chunk);
        ulong fraction = block->fraction[number];
        EACH_GROUP(group, groups) {
            __global const ulong *legal_masks =
                lists.legal_masks + (group << GROUP_CHIPS) + pattern_of(game, group);
            legal &= legal_masks[chunk * (groups << GROUP_CHIPS)];
            later &= legal_masks[last * (groups << GROUP_CHIPS)];
        }
        uint early = (uint)popcount(legal);
        uint count = early + (uint)popcount(later);
        uint pick = stream_take_choice(&fraction, count);
        block->fraction[number] = fraction;
        ulong is_later = -(ulong)(pick >= early);
        uint move_index = nth_bit((legal & ~is_later) | (later & is_later) | 1UL << 63,
                                  pick - (early & (uint)is_later));
        ulong open =
            game->chips.y ^
            (lists.moves[(chunk + ((last - chunk) & (uint)is_later)) * CHUNK_MOVES + move_index] &
             -(ulong)(count != 0));
        game->chips = (ulong2)(spread_groups(open), open);
        block->move_indices.at[i / 64 * 64 + i / 8 % 8 + i % 8 * 8] = (uchar)(!count * CHUNK_MOVES);
    }
    return remove_ended(games, automaton, listed);
}

/* Makes the moves that `picks` names. That table is far larger than the caches, so each pick is
 * fetched well before it is needed. */
STAGE uint follow_picks(const struct games *games, __global const struct automaton *automaton,
                        uint listed) {
    enum { AHEAD = 128 };
    __global struct block *block = games->block;
    struct pick_table picks = picks_of(games->tables, automaton);
    struct lists lists = lists_of(games->tables, automaton);
    for (size_t i = 0; i < listed; i++) {
        uint total = block->index.at[i] = block->column.at[block->numbers[i]];
        block->fraction[i] = locate_pick(picks, block->direct[i].halves[1], total);
    }

    for (size_t i = listed; i < listed + 8; i++) /* The loop below may step a few past the last. */
        block->fraction[i] = block->index.at[i] = 0;
    for (size_t i = 0; i < listed && i < AHEAD; i++)
        prefetch(picks.words + block->fraction[i] / 32, 2);
    for (size_t first = 0; first < listed; first += 8) {
        __global const ulong *later =
            &block->fraction[first + AHEAD < listed ? first + AHEAD : first];
        __global uchar *move_indices = &block->move_indices.at[first / 64 * 64 + first / 8 % 8];
#pragma unroll
        for (size_t i = 0; i < 8; i++) {
            prefetch(picks.words + later[i] / 32, 2);
            uint total = block->index.at[first + i];
            ulong open = block->direct[first + i].halves[1];
            ulong move = picked_move(lists, open, total,
                                     read_pick(picks, block->fraction[first + i], total));
            block->direct[first + i].halves[1] = open ^ move;
            move_indices[8 * i] = (uchar)(!move * CHUNK_MOVES);
        }
    }
    for (size_t i = 0; automaton->direct.has_one_die && i < listed; i++)
        block->direct[i].chips.x = spread_groups(block->direct[i].chips.y);
    return remove_ended(games, automaton, listed);
}

/* In these three, the usual numbers of groups are passed as constants, so that each gets its own
 * unrolled loops. */
STAGE uint step_plain(const struct games *games, __global const struct automaton *automaton,
                      uint listed) {
    uint groups = automaton->lists.groups;
    return groups == 3   ? try_and_search(games, automaton, listed, 3, true)
           : groups == 4 ? try_and_search(games, automaton, listed, 4, true)
           : groups == 5 ? try_and_search(games, automaton, listed, 5, true)
           : groups == 7 ? try_and_search(games, automaton, listed, 7, true)
                         : try_and_search(games, automaton, listed, groups, true);
}

STAGE uint step_stacked(const struct games *games, __global const struct automaton *automaton,
                        uint listed) {
    uint groups = automaton->lists.groups;
    return groups == 4   ? try_and_search(games, automaton, listed, 4, false)
           : groups == 6 ? try_and_search(games, automaton, listed, 6, false)
                         : try_and_search(games, automaton, listed, groups, false);
}

STAGE uint step_at_random(const struct games *games, __global const struct automaton *automaton,
                          uint listed) {
    return automaton->lists.groups == 4
               ? pick_any(games, automaton, listed, 4)
               : pick_any(games, automaton, listed, automaton->lists.groups);
}

/* Steps the listed games, and returns how many are left. */
STAGE uint step_direct(const struct games *games, __global const struct automaton *automaton,
                       uint listed) {
    if (automaton->direct.picks)
        return follow_picks(games, automaton, listed);
    if (automaton->direct.picks_any)
        return step_at_random(games, automaton, listed);
    if (automaton->direct.first_chunks)
        return automaton->lists.places ? step_stacked(games, automaton, listed)
                                       : step_plain(games, automaton, listed);
    return search_chunks(games, automaton, listed, listed, false, automaton->lists.groups,
                         !automaton->lists.places);
}

/* Lists the wanted games as they are after the prefix table's rolls, and returns how many go on. */
STAGE uint begin_direct_games(struct games *games, __global const struct automaton *automaton) {
    __global struct block *block = games->block;
    __global const ulong *prefix_table = TABLE(ulong, games->tables, automaton->prefix_table);
    uint rolls = automaton->prefix_rolls;
    uint listed = 0;
    if (rolls)
        roll_up_to(games, rolls - 1);
    EACH_ROW(r) {
        block->index.rows[r] =
            rolls ? join_rolls(block, r, 0, rolls, (ushort)automaton->columns) : (row)(0);
    }

    for (uint number = games->begin, end = games->end; number < end; number++) {
        ulong2 chips = vload2(block->index.at[number], prefix_table);
        if (chips.x == PREFIX_IS_OVER) {
            block->node.at[number] = (ushort)chips.y;
            continue;
        }
        block->direct[listed].chips = chips;
        block->numbers[listed++] = (ushort)number;
    }

    /* Pad the list to a multiple of eight, since try_first_chunks() steps that many. */
    for (uint i = listed; i % 8; i++) {
        block->direct[i].chips = 0;
        block->numbers[i] = 0;
    }
    return listed;
}

/* Leaves each wanted game's outcome in `node`. */
static void run_direct(struct games *games, __global const struct automaton *automaton) {
    __global struct block *block = games->block;
    uint listed = begin_direct_games(games, automaton);
    for (uint step = automaton->prefix_rolls; listed && step < games->task->dice.max_steps;
         step++) {
        roll_up_to(games, step);
        if (automaton->lists.ties_end && draw_choice(games, step, true))
            for (uint i = 0; i < listed; i++)
                join_choice(block, block->numbers[i], true);
        find_rolls(games, automaton, step, listed);
        listed = step_direct(games, automaton, listed);
    }
}
