/* Builds the tables of a walk through a graph. Small graphs get 16-bit indices, which take half the
 * cache and half the vector width. */
#include "sim/image.h"

#include "base/memory.h"
#include "sim/draws.h"

#include <math.h>
#include <string.h>

/* The CPU shape can draw only the high half of each choice, and play a block of games again if the
 * low half might have changed a pick. If a game has at most this many sequences of picks, fewer
 * than one block in seven is played again. */
static const double MOST_QUICK_WAYS = 1 << 19;

static void add_slots(struct image *image, struct walk *walk, const struct graph *graph,
                      const uint16_t *greedy) {
    unsigned bits = walk->form == FORM_NARROW ? 16 : 32;
    void *slots = image_add(image, graph_slots(graph) * 2 * bits / 8, &walk->slots);
    for (size_t i = 0; i < graph_slots(graph); i++) {
        uint64_t own = greedy ? greedy[i] : 0, edges = graph->first[i + 1] - graph->first[i];
        uint64_t slot = graph->first[i] | (edges | own << bits / 2) << bits;
        if (walk->form == FORM_NARROW)
            ((uint32_t *)slots)[i] = (uint32_t)slot;
        else
            ((uint64_t *)slots)[i] = slot;
    }
}

static void add_next(struct image *image, struct walk *walk, const struct graph *graph,
                     bool trains) {
    if (walk->form == FORM_WIDE) {
        image_add_copy(image, graph->next, graph->edges * sizeof *graph->next, &walk->next);
        return;
    }
    uint32_t *shortcuts = trains ? NULL : graph_shortcuts(graph);
    uint16_t *next = image_add(image, graph->edges * sizeof *next, &walk->next);
    for (size_t edge = 0; edge < graph->edges; edge++)
        next[edge] = (uint16_t)(trains ? graph->next[edge] : shortcuts[graph->next[edge]]);
    free(shortcuts);
}

/* Finds the `doubtful_from` of struct walk. If a game has W sequences of picks, its picks are the
 * digits of floor(W * choice). The choice's low half adds less than W to the 32 bits that its high
 * half leaves, so it only matters if those are within W of wrapping. */
static uint32_t find_doubt(const struct graph *graph, uint32_t choice_steps) {
    struct outlook start = graph->outlook;
    return start.ways <= MOST_QUICK_WAYS && start.steps <= choice_steps
               ? 0x10000 - (uint32_t)ceil(start.ways / 0x10000)
               : 0;
}

struct walk image_add_graph(struct image *image, const struct game *game, const struct graph *graph,
                            bool trains, const uint16_t *greedy) {
    bool chooses = trains || graph->edges > graph_slots(graph);
    bool is_narrow = chooses ? graph->edges + SINKS <= UINT16_MAX && game->max_moves <= UINT8_MAX
                             : graph->nodes <= UINT16_MAX;
    struct walk walk = {.form = is_narrow ? FORM_NARROW : FORM_WIDE,
                        .ends = graph->outcomes,
                        .columns = graph->rolls,
                        .edges = (uint32_t)graph->edges};
    add_next(image, &walk, graph, trains);
    if (chooses)
        add_slots(image, &walk, graph, greedy);
    if (chooses && is_narrow)
        walk.doubtful_from = find_doubt(graph, draws_choice_steps(game));
    if (game->rules.one_die.when != ONE_DIE_NEVER && graph->one_die)
        image_add_one_die(image, &walk, graph);
    if (!chooses && is_narrow) {
        walk.local_from = walk.next;
        walk.local_count = (uint32_t)graph->edges;
    }
    return walk;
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

void image_add_packed(struct image *image, struct walk *walk, const struct graph *graph) {
    enum { LISTS = 1 << PACKED_LIST_BITS, MOST_EDGES = UINT16_MAX / LISTS };
    size_t slots = graph_slots(graph), packed = 0;
    bool fits = walk->form == FORM_NARROW && graph->outcomes <= LISTS;
    uint16_t *table = NEW_ARRAY(uint16_t, slots + (size_t)(LISTS + 1) * MOST_EDGES),
             list[MOST_EDGES];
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
        walk->local_count = (uint32_t)(slots + lists.used);
        walk->local_lists = (uint32_t)slots;
        image_add_copy(image, table, walk->local_count * sizeof *table, &walk->local_from);
    }
    free(table);
}
