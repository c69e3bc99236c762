/* One game of the GPU shape, moved by lists. */
#include "direct.cl"
#include "gpu_group.cl"

struct game {
    ulong open;
    uint sum;
    bool over;
};

INLINE struct game begin_game(const struct group *group, __global const struct walk *walk,
                              bool wanted) {
    struct game game = {walk->start, walk->start_sum, !wanted};
    return game;
}

INLINE bool is_over(__global const struct walk *walk, const struct game *game) {
    return game->over;
}

INLINE uint end_of(const struct group *group, __global const struct walk *walk,
                   const struct game *game) {
    return direct_outcome(group->tables, walk, game->open, game->sum);
}

INLINE void take_step(const struct group *group, __global const struct walk *walk,
                      struct game *game, struct roll roll, ulong *choice, uint coin) {
    __global const struct dice_layout *dice = &group->piece->dice;
    struct lists lists = lists_of(group->tables, walk);
    if (game->over)
        return;
    uint total = !TWO_D6 && rolls_one_die(walk, game->open, game->sum)
                     ? dice->lowest_face + roll.first_die
                     : dice->lowest_total + roll.total;
    uint entry = find_move(lists, total, lists.first_chunk[total], game->open, game->sum);
    game->over = entry == NO_MOVE;
    if (game->over)
        return;
    if (CHOICES && walk->ties_end)
        entry = pick_among_ties(lists, entry, game->open, choice);
    game->open ^= lists.moves[entry];
    game->sum -= total;
}
