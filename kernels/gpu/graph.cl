/* Steps one game on the GPU through a graph of positions, and tallies it in training. */
#include "edgeless.cl"
#include "gpu/dice.cl"

/* In training, the keys that a game visits are shifted into `trail`, which stays in registers.
 * Where they might not fit, the game is played twice: first to find its `score`, and then, with
 * `is_replay`, to tally each step as it is made. */
struct graph_game {
    uint node; /* With LOCAL_TABLES, this is a position's local_node(). */
    uint is_settled;
    uint4 trail;
    bool is_replay;
    ulong score;
};

/* What stands for a node in local memory. A terminal state stands for itself. Without choices, a
 * position is the index of its row, which saves a multiplication at each step. */
INLINE uint local_node(const struct work_group *group, const struct automaton *automaton,
                       uint node) {
    if (node < automaton->terminals)
        return node;
    bool one_die =
        !TWO_D6 && automaton->one_die && TABLE(ushort, group->tables, automaton->one_die)[node];
    return (CHOICES ? node : automaton->local_copy.offset + node * automaton->columns) |
           (one_die ? LOCAL_ONE_DIE : 0);
}

/* The high word of two, after they are shifted left together. GPUs have an instruction for it. */
INLINE uint shift_left(uint high, uint low, uint bits) {
    return (uint)(upsample(high, low) << (bits & 31) >> 32);
}

INLINE uint shift_right(uint high, uint low, uint bits) {
    return (uint)(upsample(high, low) >> (bits & 31));
}

INLINE void tally(const struct work_group *group, uint key, ulong score) {
    count_one(group, group->task.first_tally + key);
    add_to_counter(group, group->task.first_tally + group->task.tallies + key, score);
}

INLINE void visit(const struct work_group *group, struct graph_game *game, uint key) {
    uint bits = group->task.trail_bits;
    uint4 trail = game->trail;
    if (LOCAL_TABLES || bits)
        game->trail =
            (uint4)(shift_left(trail.x, 0, bits) | key, shift_left(trail.y, trail.x, bits),
                    shift_left(trail.z, trail.y, bits), shift_left(trail.w, trail.z, bits));
    else if (game->is_replay)
        tally(group, key, game->score);
}

/* Adds each finished game's score to the tallies on its trail. No real tally has the key 0, so 0
 * ends the trail. */
INLINE void credit_games(const struct work_group *group, struct graph_game games[QUAD]) {
    uint bits = group->task.trail_bits;
    EACH_LANE(lane) {
        uint terminal = games[lane].node;
        games[lane].score =
            LOCAL_TABLES ? terminal : TABLE(ulong, group->tables, group->task.scores)[terminal];
    }

    while (games[0].trail.x | games[1].trail.x | games[2].trail.x | games[3].trail.x) {
        EACH_LANE(lane) {
            uint4 trail = games[lane].trail;
            if (trail.x)
                tally(group, trail.x & ((1U << bits) - 1), games[lane].score);
            games[lane].trail =
                (uint4)(shift_right(trail.y, trail.x, bits), shift_right(trail.z, trail.y, bits),
                        shift_right(trail.w, trail.z, bits), shift_right(0, trail.w, bits));
        }
    }
}

/* Returns the index of the move that is made in a slot, given the random pick. */
INLINE uint follow_pick(const struct work_group *group, struct graph_game *game, struct slot slot,
                        uint pick, uint coin) {
    return TRAINING && group->task.has_own_moves
               ? follow_learner(slot, pick, coin, group->task.explore, &game->is_settled)
               : pick;
}

/* Tallies the step through slot `index` and that edge, if it earns credit. */
INLINE void visit_step(const struct work_group *group, struct graph_game *game, uint index,
                       uint edge, uint node) {
    uint credit = group->task.credit;
    if (!LOCAL_TABLES && credit == CREDIT_ROLL)
        visit(group, game, index);
    else if (game->is_settled && node >= group->terminals)
        visit(group, game, !LOCAL_TABLES && credit == CREDIT_MOVE ? edge : node);
}

/* Takes a step through a table in local memory, in a game that may be over. See struct local_copy.
 */
INLINE void take_local_step(const struct work_group *group, const struct automaton *automaton,
                            struct graph_game *game, struct dice_throw roll, ulong *choice,
                            bool is_halved, uint coin) {
    uint node = TWO_D6 ? game->node : game->node % LOCAL_ONE_DIE;
    uint others = !TWO_D6 && game->node >= LOCAL_ONE_DIE ? 0 : roll.others;
    __local const ushort *table = group->entries + (CHOICES ? automaton->local_copy.offset : 0);
    HOLD(table);
    if (!CHOICES) {
        if (game->node >= group->terminals)
            game->node = table[node + roll.first_die + others];
        return;
    }

    __local const ushort *lists = table + automaton->local_copy.first_list;
    HOLD(lists);
    uint index = node * (TWO_D6 ? 11 : automaton->columns) + roll.first_die + others;
    uint packed = table[index];
    struct slot slot = {0, packed >> PACKED_LIST_BITS, 0};
    if (TRAINING && group->task.has_own_moves)
        slot.own = read_slot(group->tables, automaton->graph.slots, false, index).own;

    uint high = (uint)(*choice >> 32);
    uint moves = max(slot.count, 1U);
    uint pick = is_halved ? stream_take_face(&high, moves) : stream_take_choice(choice, moves);
    *choice = is_halved ? upsample(high, 0U) : *choice;
    uint edge =
        packed % (1 << PACKED_LIST_BITS) * slot.count + follow_pick(group, game, slot, pick, coin);
    uint next = game->node + lists[edge];
    game->node = !slot.count ? packed : TWO_D6 ? next : (ushort)next;
    if (TRAINING)
        visit_step(group, game, 0, 0, TWO_D6 ? game->node : game->node % LOCAL_ONE_DIE);
}

/* Takes a step through tables in global memory, in a game that is not over. */
INLINE void take_global_step(const struct work_group *group, const struct automaton *automaton,
                             struct graph_game *game, struct dice_throw roll, ulong *choice,
                             uint coin) {
    bool is_wide = automaton->form == FORM_WIDE;
    bool one_die = !TWO_D6 && automaton->one_die &&
                   TABLE(ushort, group->tables, automaton->one_die)[game->node];
    uint column = roll.first_die + (one_die ? 0 : roll.others);
    uint index = game->node * (TWO_D6 ? 11 : automaton->columns) + column;
    uint edge = index;
    if (CHOICES && !IS_EDGELESS(automaton) && automaton->graph.slots) {
        struct slot slot = read_slot(group->tables, automaton->graph.slots, is_wide, index);
        edge = slot.first +
               follow_pick(group, game, slot, stream_take_choice(choice, slot.count), coin);
    }

    game->node =
        IS_EDGELESS(automaton)
            ? next_node(group->tables, automaton, game->node,
                        find_next_index(group->tables, &group->task, automaton, game->node, column,
                                        one_die, choice, TRAINING, coin, &game->is_settled))
            : read_next(group->tables, automaton->graph.next, is_wide, edge);
    if (TRAINING)
        visit_step(group, game, index, edge, game->node);
}
