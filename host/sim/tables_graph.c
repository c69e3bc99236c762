/* A graph as the kernels read it. Small graphs get 16-bit indices, which fill half the cache and
 * half the vector lanes. */
#include "sim/tables.h"

static void add_slots(struct tables *tables, const uint16_t *greedy) {
    const struct graph *graph = tables->graph;
    bool narrow = tables->layout.narrow;
    unsigned bits = narrow ? 16 : 32;
    void *slots = tables_add(tables, TABLE_SLOTS, graph_slots(graph) * 2 * bits / 8);
    for (size_t i = 0; i < graph_slots(graph); i++) {
        uint64_t own = greedy ? greedy[i] : 0, edges = graph->first[i + 1] - graph->first[i];
        uint64_t slot = graph->first[i] | (edges | own << bits / 2) << bits;
        if (narrow)
            ((uint32_t *)slots)[i] = (uint32_t)slot;
        else
            ((uint64_t *)slots)[i] = slot;
    }
}

static void add_next(struct tables *tables) {
    const struct graph *graph = tables->graph;
    if (!tables->layout.narrow) {
        tables_add_copy(tables, TABLE_NEXT, graph->next, graph->edges * sizeof *graph->next);
        return;
    }
    uint16_t *next = tables_add(tables, TABLE_NEXT, graph->edges * sizeof *next);
    for (size_t edge = 0; edge < graph->edges; edge++)
        next[edge] = (uint16_t)graph->next[edge];
}

static void add_rewards(struct tables *tables, const struct game *game) {
    uint64_t *rewards = tables_add(tables, TABLE_REWARDS, game->outcomes * sizeof(uint64_t[2]));
    for (unsigned outcome = 0; outcome < game->outcomes; outcome++) {
        *rewards++ = 1;
        *rewards++ = game->scores[outcome];
    }
}

void tables_add_graph(struct tables *tables, const struct walk *walk) {
    const struct game *game = walk->policy->game;
    const struct graph *graph = tables->graph;
    tables->layout.nodes = graph->nodes;
    tables->layout.narrow = graph->edges <= UINT16_MAX && game->max_moves <= UINT8_MAX;
    add_next(tables);
    if (graph->edges > graph_slots(graph) || walk->layout.credit)
        add_slots(tables, walk->job->training.greedy);
    else
        tables->layout.choice_steps = 0;
    if (game->rules.one_die.when != ONE_DIE_NEVER)
        tables_add_copy(tables, TABLE_ONE_DIE, graph->one_die, graph->nodes);
    if (walk->layout.credit)
        add_rewards(tables, game);
}
