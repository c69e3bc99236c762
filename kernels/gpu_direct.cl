/* Steps one game on the GPU by direct play (direct.cl), with no graph. */
#include "direct.cl"
#include "gpu_group.cl"

struct direct_game {
    ulong open; /* The open chips. */
    uint sum;   /* Their sum, on a plain board. See `start_sum` in struct walk. */
    bool over;
};

INLINE struct direct_game begin_direct_game(__global const struct walk *walk, bool wanted) {
    struct direct_game game = {walk->start, walk->start_sum, !wanted};
    return game;
}

INLINE void take_direct_step(const struct group *group, __global const struct walk *walk,
                             struct direct_game *game, struct roll roll, ulong *choice) {
    __global const struct dice_layout *dice = &group->piece->dice;
    struct lists lists = lists_of(group->tables, walk);
    if (game->over)
        return;
    uint total = !TWO_D6 && rolls_one_die(group->tables, walk, game->open, game->sum)
                     ? dice->lowest_face + roll.first_die
                     : dice->lowest_total + roll.total;
    uint entry = find_move(lists, total, lists.first_chunk[total], game->open, game->sum);
    game->over = entry == NO_MOVE;
    if (game->over)
        return;
    if (CHOICES && walk->ties_end)
        entry = pick_among_ties(lists, entry, game->open, choice);
    game->open = open_after(group->tables, walk, game->open, lists.moves[entry]);
    game->sum -= total;
}
