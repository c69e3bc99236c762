#include "sim/joint.h"

#include "base/memory.h"

#include <string.h>

/* A line-up joins a walk only if the tables then stay in a core's L2 cache, and if it agrees on
 * most moves with the walk's first line-up. docs/performance.md has the sizes for the usual
 * rules. */
enum {
    MOST_SLOTS = 1 << 19,
    MOST_NODES = 1 << 15,
    BUCKETS = 2 * MOST_NODES,
    MOST_COLUMNS = UINT8_MAX,
    SAMPLED_NODES = 256
};
static const double LEAST_AGREEMENT = 0.88;

/* Until the ends are all known, an edge to one has this flag. */
static const uint32_t ENDS = UINT32_C(1) << 31;

struct joining {
    const struct joint *parts[2];
    uint32_t *shortcuts[2];
    struct {
        uint32_t pair;   /* A node of each graph, in 16 bits each. */
        uint32_t target; /* 1 + the pair's number, or 0 for a free bucket. */
    } * buckets;
    /* The pairs by number: those that are positions, and those that are ends. */
    uint32_t *pairs[2];
    uint32_t count[2];
};

static uint32_t number_pair(struct joining *joining, uint32_t left, uint32_t right) {
    uint32_t pair = left << 16 | right, at = pair * 0x9e3779b1U >> 16;
    bool is_end =
        left < joining->parts[0]->graph->outcomes && right < joining->parts[1]->graph->outcomes;
    _Static_assert(BUCKETS == 1 << 16, "the hash has 16 bits");
    while (joining->buckets[at].target && joining->buckets[at].pair != pair)
        at = (at + 1) % BUCKETS;
    if (!joining->buckets[at].target) {
        joining->buckets[at].pair = pair;
        joining->buckets[at].target = joining->count[is_end] + 1;
        joining->pairs[is_end][joining->count[is_end]++] = pair;
    }
    return (joining->buckets[at].target - 1) | (is_end ? ENDS : 0);
}

static uint32_t follow(const struct joining *joining, size_t side, uint32_t pair, unsigned column) {
    const struct graph *graph = joining->parts[side]->graph;
    size_t node = side ? pair & UINT16_MAX : pair >> 16;
    return joining->shortcuts[side][graph->next[node * graph->rolls + column]];
}

/* Finds every pair of nodes that can be reached. Returns their edges, or NULL if there are too
 * many. */
static uint32_t *explore(struct joining *joining, const struct game *game) {
    const struct joint *first = joining->parts[0];
    unsigned columns = first->graph->rolls;
    size_t most = MOST_SLOTS / columns < MOST_NODES ? MOST_SLOTS / columns : MOST_NODES;
    uint32_t *edges = allocated(malloc(sizeof *edges * (most + 1) * columns));
    number_pair(joining, first->graph->outcomes, joining->parts[1]->graph->outcomes);
    for (size_t node = 0; node < joining->count[false]; node++) {
        if (joining->count[false] + joining->count[true] > most) {
            free(edges);
            return NULL;
        }
        uint32_t pair = joining->pairs[false][node], *edge = edges + node * columns;
        for (unsigned column = 0; column < columns; column++) {
            bool can_fall = first->is_by_throw || game->rolls[false].item[column].chance > 0;
            *edge++ = can_fall ? number_pair(joining, follow(joining, 0, pair, column),
                                             follow(joining, 1, pair, column))
                               : ENDS;
        }
    }
    return edges;
}

static struct joint assemble(const struct joining *joining, const uint32_t *edges) {
    const struct joint *left = joining->parts[0], *right = joining->parts[1];
    uint32_t ends = joining->count[true], columns = left->graph->rolls;
    struct graph *graph = NEW(struct graph);
    *graph =
        (struct graph){.outcomes = ends, .nodes = ends + joining->count[false], .rolls = columns};
    graph->edges = graph_slots(graph);
    graph->next = NEW_ARRAY(uint32_t, graph->edges);
    for (size_t edge = 0, first = (size_t)ends * columns; edge < graph->edges; edge++)
        graph->next[edge] = edge < first                 ? (uint32_t)(edge / columns)
                            : edges[edge - first] & ENDS ? edges[edge - first] ^ ENDS
                                                         : ends + edges[edge - first];

    struct joint joint = {graph, left->count + 1, .own_graph = graph,
                          .is_by_throw = left->is_by_throw, .leader = left->leader};
    memcpy(joint.lineups, left->lineups, left->count);
    joint.lineups[left->count] = right->lineups[0];
    joint.outcomes = NEW_ARRAY(uint16_t, ends * joint.count);
    for (size_t end = 0; end < ends; end++)
        for (size_t i = 0, pair = joining->pairs[true][end]; i < joint.count; i++)
            joint.outcomes[end * joint.count + i] =
                (uint16_t)(i < left->count ? joint_outcome(left, pair >> 16, i)
                                           : pair & UINT16_MAX);
    return joint;
}

/* Adds a single line-up to `joint`, unless that makes it too large. */
static bool join(const struct game *game, struct joint *joint, const struct joint *single,
                 size_t most_ends) {
    struct joining joining = {{joint, single},
                              {graph_shortcuts(joint->graph), graph_shortcuts(single->graph)},
                              allocate(BUCKETS, sizeof *joining.buckets),
                              {NEW_ARRAY(uint32_t, BUCKETS), NEW_ARRAY(uint32_t, BUCKETS)},
                              {0}};
    uint32_t *edges = explore(&joining, game);
    bool fits = edges && joining.count[true] <= most_ends;
    if (fits) {
        struct joint joined = assemble(&joining, edges);
        joint_free(joint);
        *joint = joined;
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
    double moves = 0, agreed = 0;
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
static bool can_join(const struct game *game, const struct joint *joint) {
    return is_small_and_fixed(joint->graph) && joint->graph->rolls <= MOST_COLUMNS &&
           (joint->is_by_throw || game->rules.one_die.when == ONE_DIE_NEVER);
}

bool joint_suits_throws(const struct game *game, const struct joint *joint) {
    double throws = dice_ways(&game->rules.dice);
    return (game->rules.one_die.when != ONE_DIE_NEVER || rules_read_each_die(&game->rules)) &&
           is_small_and_fixed(joint->graph) && throws <= (double)MOST_COLUMNS &&
           throws * joint->graph->nodes <= (double)MOST_SLOTS;
}

void joint_use_throws(const struct game *game, struct joint *joint) {
    const struct dice *dice = &game->rules.dice;
    const struct graph *by_roll = joint->graph;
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
    joint->graph = joint->own_graph = graph;
    joint->is_by_throw = true;
}

size_t joint_gather(const struct game *game, struct joint *joints, size_t count, size_t most_ends) {
    size_t walks = 0;
    for (size_t i = 0; i < count; i++) {
        size_t nearest = walks;
        double most = LEAST_AGREEMENT;
        for (size_t walk = 0; walk < walks && can_join(game, &joints[i]); walk++) {
            bool is_alike =
                can_join(game, &joints[walk]) && joints[walk].is_by_throw == joints[i].is_by_throw;
            double agreed = is_alike ? agreement(game, joints[walk].leader, joints[i].leader) : 0;
            nearest = agreed >= most ? walk : nearest;
            most = agreed >= most ? agreed : most;
        }
        if (nearest < walks &&
            join(game, &joints[nearest], &joints[i], nearest ? most_ends : SIZE_MAX))
            joint_free(&joints[i]);
        else
            joints[walks++] = joints[i];
    }
    return walks;
}

void joint_free(struct joint *joint) {
    graph_destroy(joint->own_graph);
    free(joint->outcomes);
}
