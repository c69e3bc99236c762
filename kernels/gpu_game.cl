/* One interface to a game on the GPU, whether it follows a graph or is played directly. In a
 * variant that needs only one of the two, IS_DIRECT is a constant and the compiler drops the
 * other. */
#include "gpu_direct.cl"
#include "gpu_graph.cl"

struct game {
    struct graph_game graph;
    struct direct_game direct;
};

INLINE struct game begin_game(const struct group *group, __global const struct walk *walk,
                              bool wanted) {
    struct game game = {begin_graph_game(group, walk, wanted), begin_direct_game(walk, wanted)};
    return game;
}

INLINE bool is_over(__global const struct walk *walk, const struct game *game) {
    return IS_DIRECT(walk) ? game->direct.over : game->graph.node < walk->ends;
}

INLINE uint end_of(const struct group *group, __global const struct walk *walk,
                   const struct game *game) {
    return IS_DIRECT(walk)
               ? direct_outcome(group->tables, walk, game->direct.open, game->direct.sum)
               : game->graph.node;
}

INLINE void take_step(const struct group *group, __global const struct walk *walk,
                      struct game *game, struct roll roll, ulong *choice, uint coin) {
    if (IS_DIRECT(walk))
        take_direct_step(group, walk, &game->direct, roll, choice);
    else
        take_graph_step(group, walk, &game->graph, roll, choice, coin);
}
