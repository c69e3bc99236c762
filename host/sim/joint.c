#include "sim/joint.h"

#include "base/memory.h"

#include <string.h>

/* A walk is grown only while its tables stay in a core's second cache, and only by a line-up that
 * agrees with its first on most moves. docs/performance.md has the sizes for the usual rules. */
enum {
    MOST_SLOTS = 1 << 19,
    MOST_NODES = 1 << 15,
    BUCKETS = 2 * MOST_NODES,
    MOST_ROLLS = 64,
    SAMPLED_NODES = 256
};
static const double LEAST_AGREEMENT = 0.88;

/* Until the ends are all known, an edge to one has this flag. */
static const uint32_t ENDS = UINT32_C(1) << 31;

struct joining {
    const struct joint *parts[2];
    uint32_t *shortcuts[2];
    struct {
        uint32_t pair;   /* Two nodes. */
        uint32_t target; /* 1 + its number, or 0 for a free bucket. */
    } * buckets;
    uint32_t *pairs[2]; /* By number: the positions, and the ends. */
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

static uint32_t follow(const struct joining *joining, size_t side, uint32_t pair,
                       unsigned first_die, unsigned roll, unsigned rolls) {
    const struct joint *part = joining->parts[side];
    size_t node = side ? pair & UINT16_MAX : pair >> 16;
    size_t column = part->is_paired                                      ? first_die * rolls + roll
                    : part->graph->one_die && part->graph->one_die[node] ? first_die
                                                                         : roll;
    return joining->shortcuts[side][part->graph->next[node * part->graph->rolls + column]];
}

/* Returns the positions' edges, or NULL if they are too many. */
static uint32_t *explore(struct joining *joining, const struct game *game, unsigned faces) {
    unsigned rolls = game->rolls[false].count, columns = faces * rolls;
    size_t most = MOST_SLOTS / columns < MOST_NODES ? MOST_SLOTS / columns : MOST_NODES;
    uint32_t *edges = allocated(malloc(sizeof *edges * (most + 1) * columns));
    number_pair(joining, joining->parts[0]->graph->outcomes, joining->parts[1]->graph->outcomes);
    for (size_t node = 0; node < joining->count[false]; node++) {
        if (joining->count[false] + joining->count[true] > most) {
            free(edges);
            return NULL;
        }
        uint32_t pair = joining->pairs[false][node], *edge = edges + node * columns;
        for (unsigned face = 0; face < faces; face++)
            for (unsigned roll = 0; roll < rolls; roll++) {
                bool can_fall = game->rolls[false].item[roll].chance > 0 &&
                                (faces == 1 || game->rolls[false].item->dice ||
                                 (roll >= face && roll - face + faces <= rolls));
                *edge++ = can_fall
                              ? number_pair(joining, follow(joining, 0, pair, face, roll, rolls),
                                            follow(joining, 1, pair, face, roll, rolls))
                              : ENDS;
            }
    }
    return edges;
}

static struct joint assemble(const struct joining *joining, const uint32_t *edges,
                             unsigned columns) {
    const struct joint *left = joining->parts[0], *right = joining->parts[1];
    uint32_t ends = joining->count[true];
    struct graph *graph = NEW(struct graph);
    *graph =
        (struct graph){.outcomes = ends, .nodes = ends + joining->count[false], .rolls = columns};
    graph->edges = graph_slots(graph);
    graph->next = NEW_ARRAY(uint32_t, graph->edges);
    for (size_t edge = 0, first = (size_t)ends * columns; edge < graph->edges; edge++)
        graph->next[edge] = edge < first                 ? (uint32_t)(edge / columns)
                            : edges[edge - first] & ENDS ? edges[edge - first] ^ ENDS
                                                         : ends + edges[edge - first];

    struct joint joint = {graph, left->count + 1, .own_graph = graph};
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
static bool join(const struct game *game, struct joint *joint, const struct joint *single) {
    bool is_paired = game->rules.one_die.when != ONE_DIE_NEVER;
    unsigned faces = is_paired ? game->rolls[true].count : 1,
             columns = faces * game->rolls[false].count;
    struct joining joining = {{joint, single},
                              {graph_shortcuts(joint->graph), graph_shortcuts(single->graph)},
                              allocate(BUCKETS, sizeof *joining.buckets),
                              {NEW_ARRAY(uint32_t, BUCKETS), NEW_ARRAY(uint32_t, BUCKETS)},
                              {0}};
    uint32_t *edges = explore(&joining, game, faces);
    bool fits = edges != NULL;
    if (fits) {
        struct joint joined = assemble(&joining, edges, columns);
        joined.is_paired = is_paired;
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

/* The share of a sample of one graph's moves that the other makes too. */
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

static bool can_join(const struct joint *joint) {
    return joint->graph && joint->graph->edges == graph_slots(joint->graph) &&
           joint->graph->nodes <= MOST_NODES && joint->graph->rolls <= MOST_ROLLS;
}

size_t joint_gather(const struct game *game, struct joint *joints, size_t count) {
    const struct graph *leaders[MAX_JOB_LINEUPS]; /* Of each walk, its first line-up's. */
    size_t walks = 0;
    for (size_t i = 0; i < count; i++) {
        size_t nearest = walks;
        double most = LEAST_AGREEMENT;
        for (size_t walk = 0; walk < walks && can_join(&joints[i]); walk++) {
            double agreed =
                can_join(&joints[walk]) ? agreement(game, leaders[walk], joints[i].graph) : 0;
            nearest = agreed >= most ? walk : nearest;
            most = agreed >= most ? agreed : most;
        }
        if (nearest == walks || !join(game, &joints[nearest], &joints[i])) {
            leaders[walks] = joints[i].graph;
            joints[walks++] = joints[i];
        }
    }
    return walks;
}

void joint_free(struct joint *joint) {
    graph_destroy(joint->own_graph);
    free(joint->outcomes);
}
