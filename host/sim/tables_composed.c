/* TABLE_LEAD and TABLE_TRIPLE: the graph's steps, composed. */
#include "sim/tables.h"

#include "base/memory.h"

#include <string.h>

enum { PAIRS_2D6 = TOTALS_2D6 * TOTALS_2D6 };

static uint32_t step(const struct graph *graph, size_t node, size_t roll) {
    return graph->next[node * TOTALS_2D6 + roll];
}

/* A position in which no roll has a move is as good as over. */
static uint8_t ending_of(const struct graph *graph, size_t node) {
    for (size_t roll = 0; roll < TOTALS_2D6; roll++)
        if (step(graph, node, roll) >= graph->outcomes)
            return STILL_PLAYING;
    return (uint8_t)step(graph, node, 0);
}

static void add_lead(struct tables *tables) {
    const struct graph *graph = tables->graph;
    size_t entries = (size_t)TRIPLES_2D6 * PAIRS_2D6;
    uint16_t *lead = tables_add(tables, TABLE_LEAD, entries * sizeof *lead);
    lead[0] = (uint16_t)graph->outcomes;
    /* Each roll turns an entry into eleven. Going backwards, none is overwritten before it is read.
     */
    for (size_t filled = 1; filled < entries; filled *= TOTALS_2D6)
        for (size_t i = filled; i--;) {
            size_t node = lead[i];
            for (size_t roll = 0; roll < TOTALS_2D6; roll++)
                lead[i * TOTALS_2D6 + roll] = (uint16_t)step(graph, node, roll);
        }
}

/* From each node's endings after some rolls, its endings after one more roll in front of them. */
static void prepend_roll(const struct graph *graph, const uint8_t *endings, size_t width,
                         uint8_t *longer) {
    for (size_t slot = 0; slot < graph_slots(graph); slot++)
        memcpy(longer + slot * width, endings + graph->next[slot] * width, width);
}

void tables_add_composed(struct tables *tables) {
    const struct graph *graph = tables->graph;
    size_t nodes = graph->nodes;
    uint8_t *now = allocate(nodes, 1 + TOTALS_2D6 + PAIRS_2D6);
    uint8_t *after_one = now + nodes, *after_two = after_one + nodes * TOTALS_2D6;
    for (size_t node = 0; node < nodes; node++)
        now[node] = ending_of(graph, node);
    prepend_roll(graph, now, 1, after_one);
    prepend_roll(graph, after_one, TOTALS_2D6, after_two);
    prepend_roll(graph, after_two, PAIRS_2D6,
                 tables_add(tables, TABLE_TRIPLE, nodes * TRIPLES_2D6));
    free(now);
    add_lead(tables);
}
