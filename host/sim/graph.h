/* The positions that a policy can reach, numbered as the kernels walk them (see layout.h). */
#ifndef CHIPS_SIM_GRAPH_H
#define CHIPS_SIM_GRAPH_H

#include "base/cache.h"
#include "policy/policy.h"
#include "sim/counts.h"

/* The most edges that a graph of Chips keeps, not counting the first of each slot. No rules that
 * allow `credit: move` have more. */
enum { MAX_GRAPH_CHOICES = 1 << 25 };

/* Positions are numbered in the order of play, after the outcomes. A slot has an edge for each of
 * the policy's moves, largest first, or one edge to the outcome if it has none. */
struct graph {
    uint32_t outcomes;
    uint32_t nodes;
    uint32_t rolls;
    position_t *position; /* By node. */
    uint32_t *node_of;    /* By index. */
    uint8_t *one_die;     /* By node. */

    /* NULL and 0 in a graph that does not keep its edges. */
    uint32_t *first; /* By slot, with one more for the end. */
    uint32_t *next;  /* By edge. */
    size_t edges;
};

struct graph *graph_create(const struct policy *policy);
void graph_destroy(struct graph *graph);

/* Made once and shared. Give it back with cache_release(). */
const struct graph *graph_hold(struct cache *cache, const struct rules *rules,
                               const struct lineup *lineup);

/* Writes the moves of a slot past the outcomes, for the graph's own policy. It needs no edges. */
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

/* The graphs of several policies as one, with their outcomes in common. None may pick at random. It
 * has no `position` or `node_of`, and `starts` gets the first node of each. */
struct graph *graph_of_several(const struct policy *const *policies, size_t count,
                               uint32_t *starts);

/* By node: its end if no roll has a move there, and otherwise itself. The caller frees the array.
 */
uint32_t *graph_shortcuts(const struct graph *graph);

/* How many tallies training keeps: one for each edge, slot or node. */
static inline size_t graph_keys(const struct graph *graph, enum credit credit) {
    return credit == CREDIT_MOVE   ? graph->edges
           : credit == CREDIT_ROLL ? (size_t)graph->nodes * graph->rolls
                                   : graph->nodes;
}

static inline size_t graph_counters(const struct graph *graph, enum credit credit) {
    return counts_first_tally(graph->outcomes) + 2 * graph_keys(graph, credit);
}

static inline size_t graph_slots(const struct graph *graph) {
    return (size_t)graph->nodes * graph->rolls;
}

#endif
