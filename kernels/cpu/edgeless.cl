/* Plays a block of games on the CPU through a graph that has no stored edges (edgeless.cl). The
 * games are listed from the start, and so always stepped one by one. A node may be too large for
 * the list, so it is kept in `wide_index`. */
#include "cpu/graph.cl"
#include "edgeless.cl"

/* Steps the listed games, and returns how many are still playing. The tables are far larger than
 * the caches, so each of the three loops fetches what the next will read. */
STAGE uint step_edgeless_list(struct games *games, __global const struct automaton *automaton,
                              uint step, uint listed) {
    __global struct block *block = games->block;
    __global const struct task *task = games->task;
    struct table_pointers tables = games->tables;
    for (uint i = 0; i < listed; i++) {
        uint number = block->list[i] %= CPU_BLOCK;
        uint node = step ? block->wide_index.at[number] : automaton->terminals;
        block->wide_index.at[number] = node;
        prefetch(TABLE(ulong, tables, automaton->edgeless.positions) + node, 1);
        if (automaton->edgeless.own_moves)
            prefetch(TABLE(ushort, tables, automaton->edgeless.own_moves) +
                         (node * automaton->columns + block->total[step].at[number]),
                     1);
    }

    for (uint i = 0; i < listed; i++) {
        uint number = block->list[i];
        uint node = block->wide_index.at[number];
        bool one_die = automaton->one_die && TABLE(ushort, tables, automaton->one_die)[node];
        uint column = one_die ? block->first_die[step].at[number] : block->total[step].at[number];
        uint coin = task->has_own_moves ? block->coins[step % 2].at[number] : 0;
        uint is_settled = block->is_settled.at[number] & 1;
        ulong fraction = block->fraction[number];
        if (task->credit == CREDIT_ROLL)
            block->listed_trail[games->trail_length++] =
                (ulong)(node * automaton->columns + column) << NUMBER_BITS | number;
        uint index = block->slot.at[i] =
            find_next_index(tables, task, automaton, node, column, one_die, &fraction,
                            task->credit != CREDIT_NONE, coin, &is_settled);
        block->fraction[number] = fraction;
        block->is_settled.at[number] = (ushort)is_settled;
        if (index == NO_MOVE)
            prefetch(TABLE(ushort, tables, automaton->edgeless.node_outcomes) + node, 1);
        else
            prefetch(TABLE(uint, tables, automaton->edgeless.nodes) + index, 1);
    }

    uint kept = 0;
    for (uint i = 0; i < listed; i++) {
        uint number = block->list[i];
        uint node = next_node(tables, automaton, block->wide_index.at[number], block->slot.at[i]);
        if (node < automaton->terminals) {
            block->node.at[number] = (ushort)node;
            continue;
        }
        block->wide_index.at[number] = node;
        block->list[kept++] = number;
        if (task->credit == CREDIT_POSITION && block->is_settled.at[number])
            block->listed_trail[games->trail_length++] = (ulong)node << NUMBER_BITS | number;
    }
    return kept;
}

/* Leaves each wanted game's terminal state in `node`. */
STAGE void run_edgeless(struct games *games, __global const struct automaton *automaton) {
    begin_automaton(games, automaton);
    uint listed = list_wanted(games, automaton->terminals);
    for (uint step = 0; listed && step < games->task->dice.max_steps; step++) {
        roll_up_to(games, step);
        draw_coins(games, step);
        if (draw_choice(games, step, true))
            join_listed_choices(games->block, listed, true);
        listed = step_edgeless_list(games, automaton, step, listed);
    }
}
