/* Plays a block of games on the CPU through a graph that has no stored edges (edgeless.cl). The
 * games are listed from the start, and so always stepped one by one. A node may be too large for
 * the list, so it is kept in `wide_index`. */
#include "cpu/graph.cl"
#include "edgeless.cl"

/* Steps the listed games, and returns how many are still playing. The tables are far larger than
 * the caches, so each of the three loops fetches what the next will read. */
STAGE uint step_edgeless_list(struct games *games, __global const struct walk *walk, uint step,
                              uint listed) {
    __global struct block *block = games->block;
    __global const struct piece *piece = games->piece;
    struct table_pointers tables = games->tables;
    for (uint i = 0; i < listed; i++) {
        uint number = block->list[i] %= CPU_BLOCK,
             node = step ? block->wide_index.at[number] : walk->ends;
        block->wide_index.at[number] = node;
        prefetch(TABLE(ulong, tables, walk->positions) + node, 1);
        if (walk->own_moves)
            prefetch(TABLE(ushort, tables, walk->own_moves) +
                         (node * walk->columns + block->total[step].at[number]),
                     1);
    }
    for (uint i = 0; i < listed; i++) {
        uint number = block->list[i], node = block->wide_index.at[number];
        bool one_die = walk->one_die && TABLE(ushort, tables, walk->one_die)[node];
        uint column = one_die ? block->first_die[step].at[number] : block->total[step].at[number];
        uint coin = piece->has_policy ? block->coins[step % 2].at[number] : 0;
        uint is_settled = block->is_settled.at[number] & 1;
        ulong fraction = block->fraction[number];
        if (piece->credit == CREDIT_ROLL)
            block->listed_trail[games->trail_length++] =
                (ulong)(node * walk->columns + column) << NUMBER_BITS | number;
        uint index = block->slot.at[i] =
            find_next_index(tables, piece, walk, node, column, one_die, &fraction,
                            piece->credit != CREDIT_NONE, coin, &is_settled);
        block->fraction[number] = fraction;
        block->is_settled.at[number] = (ushort)is_settled;
        if (index == NO_MOVE)
            prefetch(TABLE(ushort, tables, walk->node_outcomes) + node, 1);
        else
            prefetch(TABLE(uint, tables, walk->nodes) + index, 1);
    }
    uint kept = 0;
    for (uint i = 0; i < listed; i++) {
        uint number = block->list[i],
             node = next_node(tables, walk, block->wide_index.at[number], block->slot.at[i]);
        if (node < walk->ends) {
            block->node.at[number] = (ushort)node;
            continue;
        }
        block->wide_index.at[number] = node;
        block->list[kept++] = number;
        if (piece->credit == CREDIT_POSITION && block->is_settled.at[number])
            block->listed_trail[games->trail_length++] = (ulong)node << NUMBER_BITS | number;
    }
    return kept;
}

/* Leaves each wanted game's end in `node`. */
STAGE void walk_edgeless(struct games *games, __global const struct walk *walk) {
    begin_walk(games, walk);
    uint listed = list_wanted(games, walk->ends);
    for (uint step = 0; listed && step < games->piece->dice.max_steps; step++) {
        roll_up_to(games, step);
        draw_coins(games, step);
        if (draw_choice(games, step, true))
            join_listed_choices(games->block, listed, true);
        listed = step_edgeless_list(games, walk, step, listed);
    }
}
