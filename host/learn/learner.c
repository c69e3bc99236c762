#include "learn/learner.h"

#include "base/memory.h"

#include <math.h>

struct learner *learner_create(const struct policy *policy, unsigned seats,
                               struct learning settings) {
    struct learner *learner = NEW(struct learner);
    *learner = (struct learner){policy, seats, settings, graph_create(policy), 0, NULL, NULL};
    learner->greedy = NEW_ARRAY(uint16_t, graph_slots(learner->graph));
    learner->estimates = NEW_ARRAY(struct estimate, graph_keys(learner->graph, settings.credit));
    return learner;
}

void learner_destroy(struct learner *learner) {
    if (!learner)
        return;
    graph_destroy(learner->graph);
    free(learner->estimates);
    free(learner->greedy);
    free(learner);
}

struct walk *learner_walk(const struct learner *learner) {
    struct training training = {learner->graph, learner->settings.credit,
                                learner->rounds ? learner->greedy : NULL,
                                (uint32_t)ceil(learner->settings.explore * COIN_RANGE)};
    return walk_create(learner->policy, &training);
}

static bool learns_at(const struct learner *learner, position_t position) {
    return learner->seats >> learner->policy->game->kind->seat(position) & 1;
}

static size_t moves_of(const struct learner *learner, uint32_t node, unsigned roll, move_t *moves) {
    const struct game *game = learner->policy->game;
    const struct rolls *rolls = &game->rolls[learner->graph->one_die[node]];
    if (rolls->chance[roll] == 0)
        return 0;
    return game->kind->moves(game, learner->graph->position[node], rolls->lowest + roll, moves);
}

/* A move that was tried beats one that was not. Among equals, the largest is taken. */
static size_t best_move(const struct learner *learner, uint32_t node, size_t slot,
                        const move_t *moves, size_t count) {
    const struct graph *graph = learner->graph;
    position_t position = graph->position[node];
    double sign = learner->policy->game->kind->seat(position) ? -1 : 1, least = INFINITY;
    size_t best = 0;
    for (size_t i = 0; i < count; i++) {
        size_t key = learner->settings.credit == CREDIT_MOVE ? graph->first[slot] + i
                                                             : graph->node_of[position ^ moves[i]];
        const struct estimate *estimate = &learner->estimates[key];
        if (estimate->is_known && sign * estimate->mean < least) {
            least = sign * estimate->mean;
            best = i;
        }
    }
    return best;
}

/* Play under the last few policies says nearly the same about a move, and halves the noise, so it
 * keeps a weight that halves with each round. The first round's random play keeps none. */
static void revise(struct estimate *estimate, const wide_t *tally, bool is_first_round) {
    double weight = estimate->weight + (double)tally[0];
    estimate->mean = (estimate->mean * estimate->weight + (double)tally[1]) / weight;
    estimate->weight = is_first_round ? 0 : weight / 2;
    estimate->is_known = true;
}

uint64_t learner_update(struct learner *learner, const struct counts *counts) {
    const struct graph *graph = learner->graph;
    size_t keys = graph_keys(graph, learner->settings.credit);
    const wide_t *tallies = counts->value + counts->size - 2 * keys;
    for (size_t key = 0; key < keys; key++)
        if (tallies[2 * key])
            revise(&learner->estimates[key], tallies + 2 * key, learner->rounds == 0);

    uint64_t changed = 0;
    move_t *moves = game_new_moves(learner->policy->game);
    for (uint32_t node = graph->outcomes; node < graph->nodes; node++)
        for (unsigned roll = 0; roll < graph->rolls && learns_at(learner, graph->position[node]);
             roll++) {
            size_t slot = (size_t)node * graph->rolls + roll,
                   count = moves_of(learner, node, roll, moves);
            if (count < 2)
                continue;
            uint16_t greedy = (uint16_t)(best_move(learner, node, slot, moves, count) + 1);
            changed += greedy != learner->greedy[slot];
            learner->greedy[slot] = greedy;
        }
    free(moves);
    learner->rounds++;
    return changed;
}

struct move_table *learner_table(const struct learner *learner) {
    const struct graph *graph = learner->graph;
    struct move_table *table = move_table_create(learner->policy->game);
    move_t *moves = game_new_moves(learner->policy->game);
    for (uint32_t node = graph->outcomes; node < graph->nodes; node++) {
        move_table_add_position(table, graph->position[node], false);
        for (unsigned roll = 0; roll < graph->rolls; roll++) {
            uint16_t greedy = learner->greedy[(size_t)node * graph->rolls + roll];
            if (greedy && moves_of(learner, node, roll, moves) >= greedy)
                move_table_add_move(table, moves[greedy - 1]);
        }
    }
    free(moves);
    return table;
}

void learner_encode(const struct learner *learner, struct bytes *bytes) {
    bytes_put_number(bytes, learner->rounds);
    for (size_t slot = 0; learner->rounds && slot < graph_slots(learner->graph); slot++)
        bytes_put_number(bytes, learner->greedy[slot]);
}

void learner_decode(struct learner *learner, struct reader *reader) {
    learner->rounds = (unsigned)reader_number(reader);
    for (size_t slot = 0; learner->rounds && slot < graph_slots(learner->graph); slot++)
        learner->greedy[slot] = (uint16_t)reader_number(reader);
}
