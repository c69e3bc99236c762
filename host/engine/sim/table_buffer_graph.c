/* Builds the tables of an automaton through a graph. Small graphs get 16-bit indices, which take
 * half the cache and half the vector width. */
#include "engine/sim/table_buffer.h"

#include "base/memory.h"
#include "engine/sim/job.h"

#include <math.h>
#include <string.h>

/* The CPU kernel can draw only the high half of each choice, and play a block of games again if the
 * low half might have changed a pick. If a game has at most this many sequences of picks, fewer
 * than one block in seven is played again. */
static const double MOST_QUICK_WAYS = 1 << 19;

static void add_slots(struct table_buffer *buffer, struct automaton *automaton,
                      const struct graph *graph, const uint16_t *own_moves) {
    unsigned bits = automaton->form == FORM_NARROW ? 16 : 32;
    void *slots = buffer_add(buffer, graph_slots(graph) * 2 * bits / 8, &automaton->graph.slots);
    for (size_t i = 0; i < graph_slots(graph); i++) {
        uint64_t own = own_moves ? own_moves[i] : 0;
        uint64_t edges = graph->first[i + 1] - graph->first[i];
        uint64_t slot = graph->first[i] | (edges | own << bits / 2) << bits;
        if (automaton->form == FORM_NARROW)
            ((uint32_t *)slots)[i] = (uint32_t)slot;
        else
            ((uint64_t *)slots)[i] = slot;
    }
}

static void add_next(struct table_buffer *buffer, struct automaton *automaton,
                     const struct graph *graph, bool trains) {
    if (automaton->form == FORM_WIDE) {
        buffer_add_copy(buffer, graph->next, graph->edges * sizeof *graph->next,
                        &automaton->graph.next);
        return;
    }
    uint32_t *shortcuts = trains ? NULL : graph_shortcuts(graph);
    uint16_t *next = buffer_add(buffer, graph->edges * sizeof *next, &automaton->graph.next);
    for (size_t edge = 0; edge < graph->edges; edge++)
        next[edge] = (uint16_t)(trains ? graph->next[edge] : shortcuts[graph->next[edge]]);
    free(shortcuts);
}

/* Finds the `doubtful_from` of struct graph_form. If a game has W sequences of picks, its picks are
 * the digits of floor(W * choice). The choice's low half adds less than W to the 32 bits that its
 * high half leaves, so it only matters if those are within W of wrapping. */
static uint32_t find_doubt(const struct graph *graph, uint32_t choice_steps) {
    struct outlook start = graph->outlook;
    return start.ways <= MOST_QUICK_WAYS && start.steps <= choice_steps
               ? 0x10000 - (uint32_t)ceil(start.ways / 0x10000)
               : 0;
}

struct automaton buffer_add_graph(struct table_buffer *buffer, const struct game *game,
                                  const struct graph *graph, bool trains,
                                  const uint16_t *own_moves) {
    bool chooses = trains || graph->edges > graph_slots(graph);
    bool is_narrow = chooses ? graph->edges + SINKS <= UINT16_MAX && game->max_moves <= UINT8_MAX
                             : graph->nodes <= UINT16_MAX;
    struct automaton automaton = {.form = is_narrow ? FORM_NARROW : FORM_WIDE,
                                  .terminals = graph->outcomes,
                                  .columns = graph->rolls,
                                  .graph.edges = (uint32_t)graph->edges};
    add_next(buffer, &automaton, graph, trains);
    if (chooses)
        add_slots(buffer, &automaton, graph, own_moves);
    if (chooses && is_narrow)
        automaton.graph.doubtful_from = find_doubt(graph, draws_choice_steps(game));
    if (game->rules.one_die.when != ONE_DIE_NEVER && graph->one_die)
        buffer_add_one_die(buffer, &automaton, graph);
    if (!chooses && is_narrow) {
        automaton.local_copy.table = automaton.graph.next;
        automaton.local_copy.length = (uint32_t)graph->edges;
    }
    return automaton;
}

/* The lists of edges that packed slots share. They are added by rising length, since a list's
 * length times its number must reach it. */
struct packed_lists {
    uint16_t *edges;
    size_t used;  /* At least 1, since the kernel reads edge 0 for a slot that has none. */
    size_t first; /* Where the lists of the current length begin. */
};

/* Finds `list` among the lists, or appends it, and returns its number. Nodes are numbered much as
 * positions are, so a move adds the same amount to most nodes, and slots with the same legal moves
 * can share one list. */
static size_t find_list(struct packed_lists *lists, const uint16_t *list, size_t count) {
    size_t number = (lists->first + count - 1) / count;
    for (; number * count < lists->used; number++)
        if (lists->edges[number * count] == *list &&
            memcmp(lists->edges + number * count, list, count * sizeof *list) == 0)
            return number;
    memcpy(lists->edges + number * count, list, count * sizeof *list);
    lists->used = (number + 1) * count;
    return number;
}

static unsigned flagged(const struct graph *graph, size_t node) {
    return (unsigned)node | (graph->one_die[node] ? LOCAL_ONE_DIE : 0);
}

void buffer_add_packed(struct table_buffer *buffer, struct automaton *automaton,
                       const struct graph *graph) {
    enum { LISTS = 1 << PACKED_LIST_BITS, MOST_EDGES = UINT16_MAX / LISTS };
    size_t slots = graph_slots(graph);
    size_t packed = 0;
    bool fits = automaton->form == FORM_NARROW && graph->outcomes <= LISTS;
    uint16_t *table = NEW_ARRAY(uint16_t, slots + (size_t)(LISTS + 1) * MOST_EDGES);
    uint16_t list[MOST_EDGES];
    struct packed_lists lists = {.edges = table + slots, .used = 1};

    for (size_t count = 0; count <= MOST_EDGES; count++, lists.first = lists.used)
        for (size_t slot = 0; fits && slot < slots; slot++) {
            const uint32_t *next = graph->next + graph->first[slot];
            if (count !=
                (*next < graph->outcomes ? 0 : graph->first[slot + 1] - graph->first[slot]))
                continue;
            for (size_t i = 0; i < count; i++)
                list[i] = (uint16_t)(flagged(graph, next[i]) - flagged(graph, slot / graph->rolls));
            size_t number = count ? find_list(&lists, list, count) : *next;
            table[slot] = (uint16_t)(count << PACKED_LIST_BITS | number);
            fits = number < LISTS;
            packed++;
        }

    if (fits && packed == slots) {
        automaton->local_copy.length = (uint32_t)(slots + lists.used);
        automaton->local_copy.first_list = (uint32_t)slots;
        buffer_add_copy(buffer, table, automaton->local_copy.length * sizeof *table,
                        &automaton->local_copy.table);
    }
    free(table);
}
