/* The graph of the positions that a policy can reach, numbered as the kernels need them.
 * kernels/layout.h defines its nodes, slots and edges. */
#ifndef CHIPS_ENGINE_SIM_GRAPH_H
#define CHIPS_ENGINE_SIM_GRAPH_H

#include "base/cache.h"
#include "engine/sim/counts.h"
#include "model/policy/policy.h"

/* A graph of Chips drops its edges if it has more than this many, not counting the first of each
 * slot, or if it has more nodes than the CPU kernel can list. Rules that allow `credit: move` never
 * have more. */
enum { MAX_GRAPH_CHOICES = 1 << 25, MAX_GRAPH_NODES = 1 << 22 };

/* How much a game from some node can depend on picks at random. */
struct outlook {
    double ways;    /* The most sequences of picks. */
    uint32_t steps; /* The most steps up to the last pick among several moves. */
};

/* The first nodes are the outcomes, and the positions follow in the order of play. A slot has an
 * edge for each of the policy's moves, largest first, or one edge to the outcome if it has no
 * move. */
struct graph {
    uint32_t outcomes;
    uint32_t nodes;
    uint32_t rolls;
    position_t *position; /* By node. */
    uint32_t *node_of;    /* By position index: its node. */
    uint8_t *one_die;     /* By node. NULL in the graphs that product.h makes. */

    /* These three are NULL and 0 in a graph that does not keep its edges. */
    uint32_t *first; /* By slot: its first edge. One more entry marks the end. */
    uint32_t *next;  /* By edge: the node that it leads to. */
    size_t edges;
    struct outlook outlook; /* From the start. It is set only if a ushort can number the edges. */
};

struct graph *graph_create(const struct policy *policy);
void graph_destroy(struct graph *graph);

/* Makes a line-up's graph once, and shares it. Give it back with cache_release(). */
const struct graph *graph_hold(struct cache *cache, const struct rules *rules,
                               const struct lineup *lineup);

/* Writes the moves of one slot, and returns how many there are. `node` must be a position, and
 * `policy` the one that the graph was made from. This works without the edges. */
static inline size_t graph_moves(const struct graph *graph, const struct policy *policy,
                                 uint32_t node, unsigned roll, move_t *moves) {
    const struct roll *rolled = &policy->game->rolls[graph->one_die[node]].item[roll];
    return rolled->chance > 0 ? policy_moves_quickly(policy, graph->position[node], rolled, moves)
                              : 0;
}

static inline uint32_t graph_node_after(const struct graph *graph, const struct game *game,
                                        uint32_t node, move_t move) {
    return graph->node_of[game_index(game, graph->position[node]) - game_index(game, move)];
}

/* Joins the graphs of several policies into one, in which they share their outcomes. No policy may
 * pick at random. The result has no `position`, `node_of` or `first`. `starts` receives each
 * policy's start node. */
struct graph *graph_of_several(const struct policy *const *policies, size_t count,
                               uint32_t *starts);

/* Returns, by node, its outcome if no roll has a move there, and otherwise the node itself. The
 * caller frees the array. */
uint32_t *graph_shortcuts(const struct graph *graph);

static inline size_t graph_slots(const struct graph *graph) {
    return (size_t)graph->nodes * graph->rolls;
}

/* How many tallies training keeps: one for each edge, slot or node. */
static inline size_t graph_keys(const struct graph *graph, enum credit credit) {
    return credit == CREDIT_MOVE   ? graph->edges
           : credit == CREDIT_ROLL ? graph_slots(graph)
                                   : graph->nodes;
}

/* ---- A graph, or direct play ---- */

/* Chooses how a kernel finds its moves, for a strategy that allows both ways: from a precomputed
 * graph of positions, or by "direct play", which searches lists of moves at each step. The choice
 * never changes the counts.  */

/* `games_per_unit` is about how many games each of the device's compute units will play. */
bool form_direct_is_faster(const struct policy *policy, double games_per_unit, bool is_for_cpu);

#endif
