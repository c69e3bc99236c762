/* Steps one game on the GPU through a graph of positions, and tallies it in training. */
#include "edgeless.cl"
#include "gpu_group.cl"

/* In training, the keys that a game visits are shifted into `trail`, which stays in registers.
 * Where they might not fit, the game is played twice: first to find its `score`, and then, with
 * `is_replay`, to tally each step as it is made. */
struct graph_game {
    uint node;
    uint is_settled;
    ulong2 trail;
    bool is_replay;
    ulong score;
};

/* A game that is not wanted starts at an end, so it is over at once. */
INLINE struct graph_game begin_graph_game(const struct group *group,
                                          __global const struct walk *walk, bool wanted) {
    struct graph_game game = {wanted ? walk->ends : 0, !group->piece->has_policy, (ulong2)(0),
                              false, 0};
    return game;
}

INLINE void tally(const struct group *group, uint key, ulong score) {
    count_one(group, group->piece->first_tally + key);
    add_to_counter(group, group->piece->first_tally + group->piece->tallies + key, score);
}

/* Adds a finished game's score to the tallies on its trail, and resets the game for the replay that
 * is needed if there is no trail. No real tally has the key 0, so 0 ends the trail. */
INLINE void credit_game(const struct group *group, __global const struct walk *walk,
                        struct graph_game *game, bool wanted) {
    uint bits = group->piece->trail_bits;
    ulong score = TABLE(ulong, group->tables, group->piece->scores)[game->node];
    for (ulong2 trail = game->trail; trail.x;
         trail = (ulong2)(trail.x >> bits | trail.y << (64 - bits), trail.y >> bits))
        tally(group, (uint)trail.x & ((1U << bits) - 1), score);
    *game = begin_graph_game(group, walk, wanted);
    game->is_replay = true;
    game->score = score;
}

/* Returns the next node, from the table in local memory. See `local_from` in struct walk. */
INLINE uint follow_local_table(const struct group *group, __global const struct walk *walk,
                               uint node, uint slot, ulong *choice) {
    uint found = *local_entry(group, walk, slot), count = found >> PACKED_LIST_BITS;
    if (!CHOICES || !count)
        return found;
    uint first = found & ((1 << PACKED_LIST_BITS) - 1);
    return (ushort)(node +
                    *local_entry(group, walk,
                                 walk->local_lists + first + stream_take_choice(choice, count)));
}

INLINE void take_graph_step(const struct group *group, __global const struct walk *walk,
                            struct graph_game *game, struct roll roll, ulong *choice, uint coin) {
    __global const struct piece *piece = group->piece;
    bool is_wide = walk->form == FORM_WIDE;
    if (CHOICES && game->node < walk->ends)
        return;
    bool one_die =
        !TWO_D6 && walk->one_die && TABLE(ushort, group->tables, walk->one_die)[game->node];
    uint column = one_die ? roll.first_die : roll.total;
    uint index = game->node * (TWO_D6 ? 11 : walk->columns) + column, edge = index;
    if (CHOICES && !LOCAL_TABLES && !IS_EDGELESS(walk) && walk->slots) {
        struct slot slot = read_slot(group->tables, walk->slots, is_wide, edge);
        uint pick = stream_take_choice(choice, slot.count);
        edge =
            slot.first +
            (TRAINING ? follow_learner(slot, pick, coin, piece->explore, &game->is_settled) : pick);
    }
    game->node = IS_EDGELESS(walk)
                     ? step_edgeless(group->tables, piece, walk, game->node, column, one_die,
                                     choice, TRAINING, coin, &game->is_settled)
                 : LOCAL_TABLES ? follow_local_table(group, walk, game->node, edge, choice)
                                : read_next(group->tables, walk->next, is_wide, edge);
    if (!TRAINING ||
        (piece->credit != CREDIT_ROLL && (!game->is_settled || game->node < walk->ends)))
        return;
    uint key = piece->credit == CREDIT_MOVE   ? edge
               : piece->credit == CREDIT_ROLL ? index
                                              : game->node,
         bits = piece->trail_bits;
    if (bits)
        game->trail = (ulong2)(game->trail.x << bits | key,
                               game->trail.y << bits | game->trail.x >> (64 - bits));
    else if (game->is_replay)
        tally(group, key, game->score);
}
