#include "engine/sim/product.h"

#include "base/memory.h"

#include <string.h>

/* A line-up joins an automaton only if the tables then stay in a core's L2 cache, and if it agrees
 * on most moves with the automaton's first line-up.  */
enum {
    MOST_SLOTS = 1 << 19,
    MOST_NODES = 1 << 15,
    BUCKETS = 2 * MOST_NODES,
    MOST_COLUMNS = UINT8_MAX,
    SAMPLED_NODES = 256
};
static const double LEAST_AGREEMENT = 0.88;

/* Until the terminal states are all known, an edge to one has this flag. */
static const uint32_t IS_TERMINAL = UINT32_C(1) << 31;

struct joining {
    const struct product *parts[2];
    uint32_t *shortcuts[2];
    struct {
        uint32_t pair;   /* A node of each graph, in 16 bits each. */
        uint32_t target; /* 1 + the pair's number, or 0 for a free bucket. */
    } * buckets;
    /* The pairs by number: those that are positions, and those that are terminal states. */
    uint32_t *pairs[2];
    uint32_t count[2];
};

static uint32_t number_pair(struct joining *joining, uint32_t left, uint32_t right) {
    uint32_t pair = left << 16 | right;
    uint32_t at = pair * 0x9e3779b1U >> 16;
    bool is_terminal =
        left < joining->parts[0]->graph->outcomes && right < joining->parts[1]->graph->outcomes;
    _Static_assert(BUCKETS == 1 << 16, "the hash has 16 bits");
    while (joining->buckets[at].target && joining->buckets[at].pair != pair)
        at = (at + 1) % BUCKETS;
    if (!joining->buckets[at].target) {
        joining->buckets[at].pair = pair;
        joining->buckets[at].target = joining->count[is_terminal] + 1;
        joining->pairs[is_terminal][joining->count[is_terminal]++] = pair;
    }
    return (joining->buckets[at].target - 1) | (is_terminal ? IS_TERMINAL : 0);
}

static uint32_t follow(const struct joining *joining, size_t side, uint32_t pair, unsigned column) {
    const struct graph *graph = joining->parts[side]->graph;
    size_t node = side ? pair & UINT16_MAX : pair >> 16;
    return joining->shortcuts[side][graph->next[node * graph->rolls + column]];
}

/* Finds every pair of nodes that can be reached. Returns their edges, or NULL if there are too
 * many. */
static uint32_t *explore(struct joining *joining, const struct game *game) {
    const struct product *first = joining->parts[0];
    unsigned columns = first->graph->rolls;
    size_t most = MOST_SLOTS / columns < MOST_NODES ? MOST_SLOTS / columns : MOST_NODES;
    uint32_t *edges = allocated(malloc(sizeof *edges * (most + 1) * columns));
    number_pair(joining, first->graph->outcomes, joining->parts[1]->graph->outcomes);
    for (size_t node = 0; node < joining->count[false]; node++) {
        if (joining->count[false] + joining->count[true] > most) {
            free(edges);
            return NULL;
        }
        uint32_t pair = joining->pairs[false][node];
        uint32_t *edge = edges + node * columns;
        for (unsigned column = 0; column < columns; column++) {
            bool can_fall = first->is_by_throw || game->rolls[false].item[column].chance > 0;
            *edge++ = can_fall ? number_pair(joining, follow(joining, 0, pair, column),
                                             follow(joining, 1, pair, column))
                               : IS_TERMINAL;
        }
    }
    return edges;
}

static struct product assemble(const struct joining *joining, const uint32_t *edges) {
    const struct product *left = joining->parts[0];
    const struct product *right = joining->parts[1];
    uint32_t terminals = joining->count[true];
    uint32_t columns = left->graph->rolls;
    struct graph *graph = NEW(struct graph);
    *graph = (struct graph){
        .outcomes = terminals, .nodes = terminals + joining->count[false], .rolls = columns};
    graph->edges = graph_slots(graph);
    graph->next = NEW_ARRAY(uint32_t, graph->edges);
    for (size_t edge = 0, first = (size_t)terminals * columns; edge < graph->edges; edge++)
        graph->next[edge] = edge < first                        ? (uint32_t)(edge / columns)
                            : edges[edge - first] & IS_TERMINAL ? edges[edge - first] ^ IS_TERMINAL
                                                                : terminals + edges[edge - first];

    struct product product = {graph, left->count + 1, .own_graph = graph,
                              .is_by_throw = left->is_by_throw, .leader = left->leader};
    memcpy(product.lineups, left->lineups, left->count);
    product.lineups[left->count] = right->lineups[0];
    product.outcomes = NEW_ARRAY(uint16_t, terminals * product.count);
    for (size_t terminal = 0; terminal < terminals; terminal++)
        for (size_t i = 0, pair = joining->pairs[true][terminal]; i < product.count; i++)
            product.outcomes[terminal * product.count + i] =
                (uint16_t)(i < left->count ? product_outcome(left, pair >> 16, i)
                                           : pair & UINT16_MAX);
    return product;
}

/* Adds a single line-up to `product`, unless that makes it too large. */
static bool join(const struct game *game, struct product *product, const struct product *single,
                 size_t most_terminals) {
    struct joining joining = {{product, single},
                              {graph_shortcuts(product->graph), graph_shortcuts(single->graph)},
                              allocate(BUCKETS, sizeof *joining.buckets),
                              {NEW_ARRAY(uint32_t, BUCKETS), NEW_ARRAY(uint32_t, BUCKETS)},
                              {0}};
    uint32_t *edges = explore(&joining, game);
    bool fits = edges && joining.count[true] <= most_terminals;
    if (fits) {
        struct product joined = assemble(&joining, edges);
        product_free(product);
        *product = joined;
    }

    for (size_t side = 0; side < 2; side++) {
        free(joining.shortcuts[side]);
        free(joining.pairs[side]);
    }
    free(joining.buckets);
    free(edges);
    return fits;
}

/* The fraction of a sample of one graph's moves that the other graph makes too. */
static double agreement(const struct game *game, const struct graph *one,
                        const struct graph *other) {
    double moves = 0;
    double agreed = 0;
    for (size_t node = one->outcomes; node < one->nodes; node += one->nodes / SAMPLED_NODES + 1)
        for (size_t twin = other->node_of[game_index(game, one->position[node])], roll = 0;
             twin && roll < one->rolls; roll++) {
            uint32_t next = one->next[node * one->rolls + roll];
            moves += next >= one->outcomes;
            agreed += next >= one->outcomes &&
                      one->position[next] == other->position[other->next[twin * one->rolls + roll]];
        }
    return moves > 0 ? agreed / moves : 1;
}

static bool is_small_and_fixed(const struct graph *graph) {
    return graph && graph->edges == graph_slots(graph) && graph->nodes <= MOST_NODES;
}

/* Under the one-die rule, two line-ups may read one throw as different rolls. */
static bool can_join(const struct game *game, const struct product *product) {
    return is_small_and_fixed(product->graph) && product->graph->rolls <= MOST_COLUMNS &&
           (product->is_by_throw || game->rules.one_die.when == ONE_DIE_NEVER);
}

bool product_suits_throws(const struct game *game, const struct product *product) {
    double throws = dice_ways(&game->rules.dice);
    return (game->rules.one_die.when != ONE_DIE_NEVER || rules_read_each_die(&game->rules)) &&
           is_small_and_fixed(product->graph) && throws <= (double)MOST_COLUMNS &&
           throws * product->graph->nodes <= (double)MOST_SLOTS;
}

void product_use_throws(const struct game *game, struct product *product) {
    const struct dice *dice = &game->rules.dice;
    const struct graph *by_roll = product->graph;
    struct graph *graph = NEW(struct graph);
    *graph = (struct graph){
        .outcomes = by_roll->outcomes, .nodes = by_roll->nodes, .rolls = (uint32_t)dice_ways(dice)};
    graph->edges = graph_slots(graph);
    graph->next = NEW_ARRAY(uint32_t, graph->edges);

    for (unsigned column = 0; column < graph->rolls; column++) {
        unsigned faces[MAX_DICE];
        for (unsigned die = dice->count, rest = column; die--; rest /= die_sides(dice, die))
            faces[die] = die_face(dice, die, rest % die_sides(dice, die));
        size_t rolls[2]; /* By whether only one die counts. */
        for (size_t one_die = 0; one_die < 2; one_die++)
            rolls[one_die] =
                (size_t)(rolls_of_throw(&game->rolls[one_die], faces, one_die ? 1 : dice->count) -
                         game->rolls[one_die].item);
        for (size_t node = 0; node < graph->nodes; node++)
            graph->next[node * graph->rolls + column] =
                by_roll->next[node * by_roll->rolls + rolls[by_roll->one_die[node]]];
    }
    product->graph = product->own_graph = graph;
    product->is_by_throw = true;
}

size_t product_gather(const struct game *game, struct product *products, size_t count,
                      size_t most_terminals) {
    size_t automata = 0;
    for (size_t i = 0; i < count; i++) {
        size_t nearest = automata;
        double most = LEAST_AGREEMENT;
        for (size_t automaton = 0; automaton < automata && can_join(game, &products[i]);
             automaton++) {
            bool is_alike = can_join(game, &products[automaton]) &&
                            products[automaton].is_by_throw == products[i].is_by_throw;
            double agreed =
                is_alike ? agreement(game, products[automaton].leader, products[i].leader) : 0;
            nearest = agreed >= most ? automaton : nearest;
            most = agreed >= most ? agreed : most;
        }
        if (nearest < automata &&
            join(game, &products[nearest], &products[i], nearest ? most_terminals : SIZE_MAX))
            product_free(&products[i]);
        else
            products[automata++] = products[i];
    }
    return automata;
}

void product_free(struct product *product) {
    graph_destroy(product->own_graph);
    free(product->outcomes);
}
