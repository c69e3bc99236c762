#include "sim/graph.h"

#include "base/memory.h"
#include "solve/seating.h"

/* Until every position has its node, an edge holds a position, or an outcome with this flag. */
static const uint32_t ENDS = UINT32_C(1) << 31;

struct builder {
    struct graph *graph;
    size_t slots;
    size_t slot_capacity;
    size_t edge_capacity;
};

static void add_edge(struct builder *builder, uint32_t target) {
    struct graph *graph = builder->graph;
    if (graph->edges < MAX_GRAPH_EDGES) {
        RESERVE(graph->next, builder->edge_capacity, graph->edges + 1);
        graph->next[graph->edges] = target;
    }
    graph->edges++;
}

static void begin_slot(struct builder *builder) {
    RESERVE(builder->graph->first, builder->slot_capacity, builder->slots + 1);
    builder->graph->first[builder->slots++] = (uint32_t)builder->graph->edges;
}

static void add_position(struct builder *builder, const struct policy *policy, position_t position,
                         move_t *moves) {
    const struct game *game = policy->game;
    struct graph *graph = builder->graph;
    uint32_t node = graph->nodes++, end = ENDS | game->kind->outcome(game, position);
    graph->position[node] = (uint32_t)position;
    graph->node_of[position] = node;
    graph->one_die[node] = policy_rolls_one_die(policy, position);
    const struct rolls *rolls = &game->rolls[graph->one_die[node]];
    for (unsigned i = 0; i < graph->rolls; i++) {
        size_t count = rolls->item[i].chance > 0
                           ? policy_moves_quickly(policy, position, &rolls->item[i], moves)
                           : 0;
        begin_slot(builder);
        if (!count)
            add_edge(builder, end);
        for (size_t move = 0; move < count; move++) {
            add_edge(builder, (uint32_t)(position ^ moves[move]));
            graph->node_of[position ^ moves[move]] = 1;
        }
    }
}

static void number_edges(struct graph *graph) {
    if (graph->edges > MAX_GRAPH_EDGES) {
        free(graph->first);
        free(graph->next);
        graph->first = graph->next = NULL;
        return;
    }
    for (size_t edge = 0; edge < graph->edges; edge++) {
        uint32_t target = graph->next[edge];
        graph->next[edge] = target & ENDS ? target ^ ENDS : graph->node_of[target];
    }
}

struct graph *graph_create(const struct policy *policy) {
    const struct game *game = policy->game;
    struct graph *graph = NEW(struct graph);
    graph->outcomes = graph->nodes = game->outcomes;
    graph->rolls = game->rolls[false].count;
    graph->position = NEW_ARRAY(uint32_t, game->outcomes + game->positions);
    graph->one_die = NEW_ARRAY(uint8_t, game->outcomes + game->positions);
    graph->node_of = NEW_ARRAY(uint32_t, game->positions);

    struct builder builder = {.graph = graph};
    for (uint32_t slot = 0; slot < graph->outcomes * graph->rolls; slot++) {
        begin_slot(&builder);
        add_edge(&builder, ENDS | slot / graph->rolls);
    }
    move_t *moves = game_new_moves(game);
    graph->node_of[game->start] = 1;
    for (position_t position = game->positions; position--;)
        if (graph->node_of[position])
            add_position(&builder, policy, position, moves);
    free(moves);
    begin_slot(&builder);
    number_edges(graph);
    return graph;
}

void graph_destroy(struct graph *graph) {
    if (!graph)
        return;
    free(graph->position);
    free(graph->node_of);
    free(graph->one_die);
    free(graph->first);
    free(graph->next);
    free(graph);
}

uint32_t *graph_shortcuts(const struct graph *graph) {
    uint32_t *shortcuts = NEW_ARRAY(uint32_t, graph->nodes);
    for (uint32_t node = 0; node < graph->nodes; node++) {
        size_t slot = (size_t)node * graph->rolls, first = graph->first ? graph->first[slot] : slot;
        bool is_over = graph->next[first] < graph->outcomes;
        for (size_t edge = first; is_over && edge < first + graph->rolls; edge++)
            is_over = graph->next[edge] == graph->next[first];
        shortcuts[node] = is_over ? graph->next[first] : node;
    }
    return shortcuts;
}

static void destroy_graph(void *graph) {
    graph_destroy(graph);
}

const struct graph *graph_hold(struct cache *cache, const struct rules *rules,
                               const struct lineup *lineup) {
    struct digest key = lineup_key("graph", rules, lineup);
    struct graph *graph = cache_hold(cache, key);
    if (graph)
        return graph;
    const struct policy *policy = policy_hold(cache, rules, lineup);
    graph = graph_create(policy);
    size_t words =
        3 * policy->game->positions + (graph->next ? graph_slots(graph) + graph->edges : 0);
    cache_put(cache, key, graph, words * sizeof(uint32_t), destroy_graph);
    cache_release(cache, policy);
    return graph;
}
