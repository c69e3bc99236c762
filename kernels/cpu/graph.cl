/* Plays a block of games on the CPU by following a graph of positions. run_graph() is the entry
 * point. It takes the first steps by the prefix table and the stride table or by byte shuffles,
 * where the automaton has them. A narrow graph then steps the whole block while many games are
 * left, and the last games are listed and stepped one by one. */
#include "cpu/shuffle.cl"
#include "match.cl"

/* Games are listed once no more than this many are left. Stepping a listed game costs about three
 * times as much as stepping a game with the whole block. That rises to five times with choices
 * (FEW_CHOOSING), and to eight in a small graph without them (FEW_STEPPING). */
enum { FEW_PLAYING = CPU_BLOCK / 3, FEW_CHOOSING = CPU_BLOCK / 5, FEW_STEPPING = CPU_BLOCK / 8 };

enum { MANY_EDGES = 1 << 18 }; /* With fewer, fetch_ahead() costs more than it saves. */

/* Whether a ushort can number the slots of a narrow automaton with no choices. */
INLINE bool has_short_slots(__global const struct automaton *automaton) {
    return automaton->graph.edges <= 1 << 16;
}

static void look_up_nodes(__global struct block *block, __global const ushort *table,
                          __global const union words *index) {
    EACH_GAME(i) {
        block->node.at[i] = table[index->at[WORD_OF(i)]];
    }
}

INLINE uint power(uint radix, uint count) {
    uint result = 1;
    while (count--)
        result *= radix;
    return result;
}

/* Sets `wide_index` to each game's index in the prefix table: its first rolls as digits in base
 * `radix`. They are joined in two halves, each of which fits in a ushort. */
INLINE void index_prefix(__global struct block *block, uint rolls, ushort radix) {
    uint width = power(radix, rolls / 2);
    EACH_ROW(r) {
        set_index(&block->wide_index, r, join_rolls(block, r, 0, rolls - rolls / 2, radix), width,
                  join_rolls(block, r, rolls - rolls / 2, rolls / 2, radix));
    }
}

static void look_up_prefix(__global struct block *block, __global const ushort *table, uint rolls,
                           ushort radix) {
    if (rolls == 3 && power(radix, 3) <= 1 << 16) {
        EACH_ROW(r) {
            block->index.rows[r] = join_rolls(block, r, 0, 3, radix);
        }
        look_up(&block->node, table, &block->index);
        return;
    }
    rolls == ROLLS_OF_2D6 ? index_prefix(block, ROLLS_OF_2D6, radix)
                          : index_prefix(block, rolls, radix);
    look_up_nodes(block, table, &block->wide_index);
}

/* Sets `wide_index` to each game's index in the stride table, given the prefix table's entry in
 * `node`. */
INLINE void index_stride(__global struct block *block, uint step, uint rolls, ushort radix,
                         ushort terminals) {
    uint width = power(radix, rolls);
    EACH_ROW(r) {
        row node = block->node.rows[r];
        row is_playing = to_row(node >= terminals);
        row joined = join_rolls(block, r, step, rolls, radix);
        set_index(&block->wide_index, r, (node - terminals) & is_playing, width,
                  blend(is_playing, joined + terminals, node));
    }
}

/* Takes the first steps by the prefix table and the stride table, and returns how many steps that
 * was. */
STAGE uint skip_first_steps(struct games *games, __global const struct automaton *automaton) {
    __global struct block *block = games->block;
    uint prefix_table = automaton->prefix_rolls;
    uint stride_table = automaton->graph.stride_rolls;
    ushort radix = (ushort)automaton->columns;
    ushort terminals = (ushort)automaton->terminals;
    roll_up_to(games, prefix_table + stride_table - 1);
    look_up_prefix(block, TABLE(ushort, games->tables, automaton->prefix_table), prefix_table,
                   radix);
    if (!stride_table)
        return prefix_table;

    stride_table == 3 ? index_stride(block, prefix_table, 3, radix, terminals)
                      : index_stride(block, prefix_table, 2, radix, terminals);
    look_up_nodes(block, TABLE(ushort, games->tables, automaton->graph.stride_table),
                  &block->wide_index);
    return prefix_table + stride_table;
}

/* Each game's column at this step: its total, or its first die where its node says so. */
static __global const union shorts *
columns_of_block(struct games *games, __global const struct automaton *automaton, uint step) {
    __global struct block *block = games->block;
    __global const union shorts *columns = &block->total[step];
    roll_up_to(games, step);
    __global const ushort *one_die = TABLE(ushort, games->tables, automaton->one_die);
    if (!automaton->one_die)
        return columns;
    look_up(&block->index, one_die, &block->node);
    EACH_ROW(r) {
        block->column.rows[r] =
            blend(-block->index.rows[r], block->first_die[step].rows[r], columns->rows[r]);
    }
    return &block->column;
}

/* Picks an edge from each game's entry in `slot`, and leaves its number in `index`. */
INLINE void pick_edges(const struct games *games, uint step, uint limbs, bool has_own_moves) {
    __global struct block *block = games->block;
    uint explore = games->task->explore;
    ushort last_exploring = (ushort)(explore - 1);
    ushort last_settling = (ushort)(stream_settle_below(explore) - 1);
    ushort ever_explores = explore ? 0xffff : 0;
    EACH_ROW(r) {
        pair_row even = block->slot.halves[r][0];
        pair_row odd = block->slot.halves[r][1];
        row first = as_row((even & 0xffffU) | odd << 16);
        row counts = as_row(even >> 16 | (odd & 0xffff0000U));
        row pick = take_choices(block, r, counts & read_factor(&block->byte_mask), limbs);
        if (has_own_moves) { /* follow_learner() for a row. */
            row own = counts >> 8;
            row coin = block->coins[step % 2].rows[r];
            row is_free = to_row(own == (ushort)0);
            row explores = ~is_free & ~block->is_settled.rows[r] & to_row(coin <= last_exploring) &
                           ever_explores;
            block->is_settled.rows[r] |= explores & to_row(coin <= last_settling);
            pick = blend(explores | is_free, pick, own - (ushort)1);
        }
        block->index.rows[r] = first + pick;
    }
}

/* Adds the step's edge or new node to each game's trail. A game that has not settled gets one of
 * the SINKS instead. Each SIMD lane has its own, so that neighbours do not write to one address. */
static void extend_trail(struct games *games) {
    __global struct block *block = games->block;
    __global const union shorts *keys =
        games->task->credit == CREDIT_MOVE ? &block->index : &block->node;
    __global union shorts *trail = &block->trail[games->trail_steps++];
    row sinks = block->lane + (ushort)(games->task->tallies - SINKS);
    EACH_ROW(r) {
        trail->rows[r] = blend(block->is_settled.rows[r], keys->rows[r], sinks);
    }
}

/* Adds the step's slot to each game's trail, for CREDIT_ROLL. */
static void trail_slots(struct games *games) {
    __global union shorts *trail = &games->block->trail[games->trail_steps++];
    EACH_ROW(r) {
        trail->rows[r] = games->block->index.rows[r];
    }
}

/* Takes one step in every game of the block, in a narrow graph with choices. */
STAGE void choose_in_block(struct games *games, __global const struct automaton *automaton,
                           uint step, bool is_whole) {
    __global struct block *block = games->block;
    __global const union shorts *columns = columns_of_block(games, automaton, step);
    __global const uint *slots = TABLE(uint, games->tables, automaton->graph.slots);
    __global const ushort *next = TABLE(ushort, games->tables, automaton->graph.next);
    ushort width = (ushort)automaton->columns;
    draw_choice(games, step, is_whole);
    EACH_ROW(r) {
        block->index.rows[r] = block->node.rows[r] * width + columns->rows[r];
    }
    if (games->task->credit == CREDIT_ROLL)
        trail_slots(games);

    EACH_PAIR(i) {
        uint two = block->index.twos[i_row / 2 + i_lane / 2];
        block->slot.at[WORD_OF(i)] = slots[two & 0xffff];
        block->slot.at[WORD_OF(i) + ROW / 2] = slots[two >> 16];
    }

    if (games->task->has_own_moves)
        is_whole ? pick_edges(games, step, 4, true) : pick_edges(games, step, 2, true);
    else
        is_whole ? pick_edges(games, step, 4, false) : pick_edges(games, step, 2, false);
    look_up(&block->node, next, &block->index);
    if (games->task->credit && games->task->credit != CREDIT_ROLL)
        extend_trail(games);
}

/* Takes one step in every game of the block, in a narrow graph without choices. */
STAGE void step_block(struct games *games, __global const struct automaton *automaton, uint step) {
    __global struct block *block = games->block;
    __global const union shorts *columns = columns_of_block(games, automaton, step);
    uint width = automaton->columns;
    if (has_short_slots(automaton)) {
        EACH_ROW(r) {
            block->index.rows[r] = block->node.rows[r] * (ushort)width + columns->rows[r];
        }
        look_up(&block->node, TABLE(ushort, games->tables, automaton->graph.next), &block->index);
        return;
    }

    EACH_ROW(r) {
        set_index(&block->wide_index, r, block->node.rows[r], width, columns->rows[r]);
    }
    look_up_nodes(block, TABLE(ushort, games->tables, automaton->graph.next), &block->wide_index);
}

/* A wide graph is larger than the caches. Fetching every listed game's slot first, and then its
 * edges, lets many loads wait at once. A game that rolls one die fetches a wrong slot, which does
 * no harm. */
STAGE void fetch_ahead(const struct games *games, __global const struct automaton *automaton,
                       uint step, uint listed) {
    __global struct block *block = games->block;
    __global const ulong *slots = TABLE(ulong, games->tables, automaton->graph.slots);
    __global const uint *next = TABLE(uint, games->tables, automaton->graph.next);
    for (uint i = 0, width = automaton->columns; i < listed; i++) {
        uint index = block->wide_index.at[i] = (block->list[i] >> NUMBER_BITS) * width +
                                               block->total[step].at[block->list[i] % CPU_BLOCK];
        prefetch(slots + index, 1);
    }
    for (uint i = 0; i < listed; i++)
        prefetch(next + (uint)slots[block->wide_index.at[i]], 1);
}

/* Steps the listed games, and returns how many are still playing. Raises `most_left` to the highest
 * fraction that a choice leaves. */
INLINE uint step_list(struct games *games, __global const struct automaton *automaton, uint step,
                      uint listed, ulong *most_left, bool is_wide, bool chooses, bool trains) {
    __global struct block *block = games->block;
    __global const union shorts *columns = &block->total[step];
    roll_up_to(games, step);
    if (is_wide && chooses && automaton->graph.edges >= MANY_EDGES)
        fetch_ahead(games, automaton, step, listed);
    struct table_pointers tables = games->tables;
    uint width = automaton->columns;
    uint terminals = automaton->terminals;
    uint next = automaton->graph.next;
    uint slots = automaton->graph.slots;
    uint one_die = automaton->one_die;
    uint explore = games->task->explore;
    uint length = games->trail_length;
    uint kept = 0;
    bool has_own_moves = trains && games->task->has_own_moves;
    bool credits_moves = games->task->credit == CREDIT_MOVE;
    bool credits_rolls = games->task->credit == CREDIT_ROLL;
    ulong most = *most_left;

    for (uint i = 0; i < listed; i++) {
        uint number = block->list[i] % CPU_BLOCK;
        uint node = block->list[i] >> NUMBER_BITS;
        uint column = columns->at[number];
        uint is_settled = 1;
        if (one_die)
            column ^= (column ^ block->first_die[step].at[number]) &
                      -(uint)TABLE(ushort, tables, one_die)[node];
        uint index = node * width + column;
        uint edge = index;
        if (chooses) {
            struct slot slot = read_slot(tables, slots, is_wide, edge);
            ulong fraction = block->fraction[number];
            uint pick = stream_take_choice(&fraction, slot.count);
            block->fraction[number] = fraction;
            most = fraction > most ? fraction : most;
            if (has_own_moves) {
                is_settled = block->is_settled.at[number] & 1;
                pick = follow_learner(slot, pick, block->coins[step % 2].at[number], explore,
                                      &is_settled);
                block->is_settled.at[number] = (ushort)is_settled;
            }
            edge = slot.first + pick;
        }
        node = read_next(tables, next, is_wide, edge);
        if (trains) {
            block->listed_trail[length] = (ulong)(credits_moves   ? edge
                                                  : credits_rolls ? index
                                                                  : node)
                                              << NUMBER_BITS |
                                          number;
            length += (is_settled & (node >= terminals)) | credits_rolls;
        }
        block->node.at[number] = (ushort)node;
        block->list[kept] = node << NUMBER_BITS | number;
        kept += node >= terminals;
    }
    games->trail_length = length;
    *most_left = most;
    return kept;
}

#define STEP_LIST(chooses, trains)                                                                 \
    (automaton->form == FORM_WIDE                                                                  \
         ? step_list(games, automaton, step, listed, most_left, true, chooses, trains)             \
         : step_list(games, automaton, step, listed, most_left, false, chooses, trains))

/* Calls step_list() with constant flags, so that each case compiles to a loop of its own. */
STAGE uint step_any_list(struct games *games, __global const struct automaton *automaton, uint step,
                         uint listed, ulong *most_left) {
    return games->task->credit      ? STEP_LIST(true, true)
           : automaton->graph.slots ? STEP_LIST(true, false)
                                    : STEP_LIST(false, false);
}

static void begin_automaton(struct games *games, __global const struct automaton *automaton) {
    ushort start = (ushort)automaton->terminals;
    ushort is_settled = games->task->has_own_moves ? 0 : 0xffff;
    EACH_ROW(r) {
        games->block->node.rows[r] = start;
        games->block->is_settled.rows[r] = is_settled;
    }
    games->trail_steps = games->trail_length = 0;
}

/* Sets each game's start node from the standing of its match: in `node` for a narrow graph, and in
 * `list` for a wide one, whose games are listed from the start. */
STAGE void start_by_standing(const struct games *games,
                             __global const struct automaton *automaton) {
    __global struct block *block = games->block;
    for (uint i = games->begin; i < games->end; i++) {
        uint start =
            start_for_standing(games->tables, automaton, block->best.at[i], block->leaders.at[i]);
        if (automaton->form == FORM_NARROW)
            block->node.at[i] = (ushort)start;
        else
            block->list[i - games->begin] = start << NUMBER_BITS | i;
    }
}

/* Plays the block, and leaves each wanted game's terminal state in `node`. Unless `is_whole`, only
 * the high half of each choice is drawn. It returns false if a low half might have changed a pick,
 * and the caller must then play the block again with `is_whole`. */
static bool run_graph(struct games *games, __global const struct automaton *automaton,
                      bool is_whole) {
    __global struct block *block = games->block;
    uint step = 0;
    uint max_steps = games->task->dice.max_steps;
    uint few = automaton->graph.slots       ? FEW_CHOOSING
               : has_short_slots(automaton) ? FEW_STEPPING
                                            : FEW_PLAYING;
    bool is_narrow = automaton->form == FORM_NARROW;
    if (is_shuffled(automaton))
        step = shuffle_ahead(games, automaton, is_whole);
    else if (automaton->prefix_table)
        step = skip_first_steps(games, automaton);
    else
        begin_automaton(games, automaton);

    if (automaton->starts && is_narrow)
        start_by_standing(games, automaton);
    ulong own = 1UL << (automaton - games->tables.automata);
    bool is_soon_over = games->soon_over & own;
    for (; is_narrow && !is_soon_over && !is_shuffled(automaton) && step < max_steps &&
           (!step || count_playing(block, (ushort)automaton->terminals) > few);
         step++) {
        draw_coins(games, step);
        if (automaton->graph.slots)
            choose_in_block(games, automaton, step, is_whole);
        else
            step_block(games, automaton, step);
    }
    if (!is_whole && step && any_choice_from(block, (ushort)automaton->graph.doubtful_from))
        return false;

    ulong most_left = 0;
    uint listed = is_narrow || is_shuffled(automaton)
                      ? list_playing(block, (ushort)automaton->terminals)
                      : list_wanted(games, automaton->terminals);
    if (is_shuffled(automaton))
        list_shuffled_nodes(games, automaton, listed);
    if (automaton->starts && !is_narrow)
        start_by_standing(games, automaton);
    if (automaton->prefix_table && step == automaton->prefix_rolls + automaton->graph.stride_rolls)
        games->soon_over = listed > few ? games->soon_over & ~own : games->soon_over | own;

    for (uint first_step = step; listed && step < max_steps; step++) {
        draw_coins(games, step);
        if (automaton->graph.slots && (draw_choice(games, step, is_whole) || step == first_step))
            join_listed_choices(block, listed, is_whole);
        listed = step_any_list(games, automaton, step, listed, &most_left);
    }
    return is_whole || most_left >> 48 < automaton->graph.doubtful_from;
}
