#include "engine/sim/graph.h"

#include "base/memory.h"
#include "base/system.h"
#include "model/policy/policy.h"
#include "model/solve/picks.h"
#include "model/solve/seating.h"

#include <math.h>

/* Until every position has its node, an edge holds a position index, or an outcome with this
 * flag. */
static const uint32_t IS_TERMINAL = UINT32_C(1) << 31;

struct graph_builder {
    struct graph *graph;
    bool keeps_edges;
    size_t slots;
    size_t slot_capacity;
    size_t edge_capacity;
};

static void add_edge(struct graph_builder *builder, uint32_t target) {
    struct graph *graph = builder->graph;
    if (!builder->keeps_edges)
        return;
    RESERVE(graph->next, builder->edge_capacity, graph->edges + 1);
    graph->next[graph->edges++] = target;
}

static void begin_slot(struct graph_builder *builder) {
    if (!builder->keeps_edges)
        return;
    RESERVE(builder->graph->first, builder->slot_capacity, builder->slots + 1);
    builder->graph->first[builder->slots++] = (uint32_t)builder->graph->edges;
}

static void drop_edges(struct graph_builder *builder) {
    struct graph *graph = builder->graph;
    free(graph->first);
    free(graph->next);
    graph->first = graph->next = NULL;
    graph->edges = 0;
    *builder = (struct graph_builder){.graph = graph};
}

/* Only random play takes every move, so only its edges can be counted beforehand. */
static bool foresees_too_many_edges(const struct policy *policy) {
    return policy->game->kind->has_move_lists &&
           strategy_picks_any_move(&policy->players->strategy) &&
           board_count_moves(&policy->game->rules) > (double)MAX_GRAPH_CHOICES;
}

static uint32_t add_node(struct graph *graph, const struct policy *policy, uint32_t index) {
    uint32_t node = graph->nodes++;
    graph->position[node] = game_position(policy->game, index);
    graph->node_of[index] = node;
    graph->one_die[node] = policy_rolls_one_die(policy, graph->position[node]);
    return node;
}

static void add_position(struct graph_builder *builder, const struct policy *policy, uint32_t index,
                         move_t *moves) {
    const struct game *game = policy->game;
    struct graph *graph = builder->graph;
    uint32_t node = add_node(graph, policy, index);
    uint32_t terminal = IS_TERMINAL | game->kind->outcome(game, graph->position[node]);
    for (unsigned i = 0; i < graph->rolls; i++) {
        size_t count = graph_moves(graph, policy, node, i, moves);
        begin_slot(builder);
        if (!count)
            add_edge(builder, terminal);
        for (size_t move = 0; move < count; move++) {
            uint32_t after = index - game_index(game, moves[move]);
            add_edge(builder, after);
            graph->node_of[after] = 1;
        }
    }
    if (game->kind->has_move_lists &&
        (graph->edges > builder->slots + MAX_GRAPH_CHOICES || graph->nodes >= MAX_GRAPH_NODES))
        drop_edges(builder);
}

static void number_edges(struct graph *graph) {
    for (size_t edge = 0; edge < graph->edges; edge++) {
        uint32_t target = graph->next[edge];
        graph->next[edge] = target & IS_TERMINAL ? target ^ IS_TERMINAL : graph->node_of[target];
    }
}

static struct outlook find_outlook(const struct graph *graph) {
    struct outlook *from = NEW_ARRAY(struct outlook, graph->nodes);
    for (uint32_t node = graph->nodes; node-- > graph->outcomes;)
        for (size_t slot = (size_t)node * graph->rolls; slot < (size_t)(node + 1) * graph->rolls;
             slot++)
            for (uint32_t edge = graph->first[slot], count = graph->first[slot + 1] - edge;
                 edge < graph->first[slot + 1]; edge++) {
                struct outlook next = from[graph->next[edge]];
                uint32_t steps = next.steps || count > 1 ? next.steps + 1 : 0;
                from[node].ways = fmax(from[node].ways, fmax(next.ways, 1) * count);
                from[node].steps = steps > from[node].steps ? steps : from[node].steps;
            }
    struct outlook start = from[graph->outcomes];
    free(from);
    return start;
}

struct graph *graph_create(const struct policy *policy) {
    const struct game *game = policy->game;
    struct graph *graph = NEW(struct graph);
    graph->outcomes = graph->nodes = game->outcomes;
    graph->rolls = game->rolls[false].count;
    graph->position = large_array(game->outcomes + game->positions, sizeof(position_t));
    graph->one_die = NEW_ARRAY(uint8_t, game->outcomes + game->positions);
    graph->node_of = large_array(game->positions, sizeof(uint32_t));

    if (foresees_too_many_edges(policy)) {
        bool *reached = policy_reach(policy, 1);
        for (uint32_t index = (uint32_t)game->positions; index--;)
            if (reached[index])
                add_node(graph, policy, index);
        free(reached);
        return graph;
    }

    picks_prepare(policy);
    struct graph_builder builder = {.graph = graph, .keeps_edges = true};
    for (uint32_t slot = 0; slot < graph->outcomes * graph->rolls; slot++) {
        begin_slot(&builder);
        add_edge(&builder, IS_TERMINAL | slot / graph->rolls);
    }

    move_t *moves = game_new_moves(game);
    graph->node_of[game->positions - 1] = 1;
    for (uint32_t index = (uint32_t)game->positions; index--;)
        if (graph->node_of[index])
            add_position(&builder, policy, index, moves);
    free(moves);
    begin_slot(&builder);
    number_edges(graph);
    if (graph->edges > graph_slots(graph) && graph->edges <= UINT16_MAX)
        graph->outlook = find_outlook(graph);
    return graph;
}

struct graph *graph_of_several(const struct policy *const *policies, size_t count,
                               uint32_t *starts) {
    struct graph *all = NEW(struct graph);
    size_t edge_capacity = 0;
    size_t node_capacity = 0;
    for (size_t i = 0; i < count; i++) {
        struct graph *graph = graph_create(policies[i]);
        uint32_t from = i ? graph->outcomes : 0;
        uint32_t shift = all->nodes - from;
        all->outcomes = graph->outcomes;
        all->rolls = graph->rolls;
        all->nodes = graph->nodes + shift;
        starts[i] = graph->outcomes + shift;
        RESERVE(all->next, edge_capacity, graph_slots(all));
        RESERVE(all->one_die, node_capacity, all->nodes);
        for (uint32_t node = from; node < graph->nodes; node++)
            all->one_die[node + shift] = graph->one_die[node];
        for (size_t edge = (size_t)from * graph->rolls; edge < graph->edges; edge++)
            all->next[all->edges++] =
                graph->next[edge] + (graph->next[edge] < graph->outcomes ? 0 : shift);
        graph_destroy(graph);
    }
    return all;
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
        size_t slot = (size_t)node * graph->rolls;
        size_t first = graph->first ? graph->first[slot] : slot;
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
        4 * policy->game->positions + (graph->next ? graph_slots(graph) + graph->edges : 0);
    cache_put(cache, key, graph, words * sizeof(uint32_t), destroy_graph);
    cache_release(cache, policy);
    return graph;
}

/* Costs in seconds on one core: building one move of a graph, and what a graph then saves over
 * direct play at each step. Direct play is quick on a CPU if it needs to try only a roll's first
 * moves, and slow if it searches them all. */
static const double BUILD_PER_MOVE = 40e-9;
static const double SAVED_OVER_QUICK_STEP = 2e-9, SAVED_OVER_SEARCH = 30e-9, SAVED_ON_GPU = 7e-9;

/* Several jobs often share a small graph, as those of a sweep over seeds do. */
static const double SMALL_GRAPH_SECONDS = 0.02, LIKELY_USES = 16;

/* Whether a policy that never picks at random can reach more than so many positions. */
static bool reaches_more_than(const struct policy *policy, double most) {
    const struct game *game = policy->game;
    bool *is_reached = NEW_ARRAY(bool, game->positions);
    move_t *moves = game_new_moves(game);
    double reached = is_reached[game->positions - 1] = true;
    for (size_t index = game->positions; index-- && reached <= most;) {
        if (!is_reached[index])
            continue;
        position_t position = game_position(game, index);
        const struct rolls *rolls = policy_rolls(policy, position);
        EACH_ROLL(roll, rolls) {
            size_t next = index - (policy_moves_quickly(policy, position, roll, moves)
                                       ? game_index(game, *moves)
                                       : 0);
            reached += !is_reached[next];
            is_reached[next] = true;
        }
    }
    free(moves);
    free(is_reached);
    return reached > most;
}

bool form_direct_is_faster(const struct policy *policy, double games_per_unit, bool is_for_cpu) {
    const struct game *game = policy->game;
    bool picks = policy->players->strategy.ties == TIES_RANDOM;
    bool is_quick = is_for_cpu && !picks && move_lists_apply(game);
    double saved = games_per_unit * game->max_steps / 2 *
                   (is_quick     ? SAVED_OVER_QUICK_STEP
                    : is_for_cpu ? SAVED_OVER_SEARCH
                                 : SAVED_ON_GPU);

    double affordable_moves =
        fmax(saved, fmin(saved * LIKELY_USES, SMALL_GRAPH_SECONDS)) / BUILD_PER_MOVE;
    double positions = board_count_positions(&game->rules, rules_highest_total(&game->rules));
    double rolls = game->rolls[false].count;
    if (is_quick) {
        /* Past 16-bit nodes, a graph has outgrown the caches, and its steps are the slower ones. */
        double most = fmin(affordable_moves / rolls, UINT16_MAX - game->outcomes);
        return positions > most && reaches_more_than(policy, most);
    }
    double moves = fmax(picks ? board_count_moves(&game->rules) : 0, positions * rolls / 2);
    return moves > fmin(affordable_moves, MAX_GRAPH_CHOICES);
}
