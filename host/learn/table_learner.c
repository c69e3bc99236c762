/* Learn. docs/learn.md has the method. */
#include "learn/learner.h"

#include "base/memory.h"
#include "learn/audit.h"
#include "solve/seating.h"

#include <math.h>

struct estimate {
    double mean;   /* Of the final score. */
    double weight; /* As a number of visits, against the next round's. */
    bool is_known;
};

struct table_learner {
    struct learner base;
    struct cache *cache;
    struct game *game;
    struct lineup lineup; /* In which the learners play at random. */
    struct learning settings;
    const struct policy *policy; /* Of that line-up, so a learner has all the legal moves. */
    const struct graph *graph;
    unsigned rounds;            /* Finished so far. */
    struct estimate *estimates; /* By node or edge. */
    uint16_t *greedy;           /* As in struct training. */
    uint64_t
        *rolls_seen; /* By slot, over all rounds, for CREDIT_ROLL. Estimates are then by node. */
    double *audit;   /* Of the round that was proposed last. */
};

static void destroy(struct learner *base) {
    struct table_learner *learner = (struct table_learner *)base;
    cache_release(learner->cache, learner->graph);
    cache_release(learner->cache, learner->policy);
    game_destroy(learner->game);
    free(learner->estimates);
    free(learner->greedy);
    free(learner->rolls_seen);
    free(learner->audit);
    free(learner);
}

static struct proposal propose(struct learner *base) {
    struct table_learner *learner = (struct table_learner *)base;
    struct training training = {.credit = learner->settings.credit};
    if (learner->rounds)
        training = (struct training){training.credit,
                                     (uint32_t)ceil(learner->settings.explore * COIN_RANGE),
                                     learner->greedy, graph_slots(learner->graph)};
    free(learner->audit);
    learner->audit = audit_training(learner->policy, learner->graph, &training);
    return (struct proposal){{.rules = learner->game->rules,
                              .lineups = &learner->lineup,
                              .count = 1,
                              .training = training,
                              .games = learner->settings.games},
                             graph_counters(learner->graph, training.credit),
                             expectation_of(learner->game, learner->audit)};
}

static bool learns_at(const struct table_learner *learner, position_t position) {
    return lineup_learners(&learner->lineup) >> learner->game->kind->seat(position) & 1;
}

/* A move that was tried beats one that was not. Among equals, the largest is taken. */
static size_t best_move(const struct table_learner *learner, uint32_t node, size_t slot,
                        const move_t *moves, size_t count) {
    const struct graph *graph = learner->graph;
    position_t position = graph->position[node];
    double sign = learner->game->kind->seat(position) ? -1 : 1, least = INFINITY;
    size_t best = 0;
    for (size_t i = 0; i < count; i++) {
        size_t key = learner->settings.credit == CREDIT_MOVE
                         ? graph->first[slot] + i
                         : graph_node_after(graph, learner->game, node, moves[i]);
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

/* A position is worth the mean, over the rolls seen in it, of the best position that each leads to.
 * One of those is always known, as some game went there. */
static void back_up(struct table_learner *learner, uint32_t node, move_t *moves) {
    const struct graph *graph = learner->graph;
    const struct game *game = learner->game;
    double visits = 0, total = 0;
    for (unsigned roll = 0; roll < graph->rolls; roll++) {
        size_t slot = (size_t)node * graph->rolls + roll;
        double seen = (double)learner->rolls_seen[slot];
        if (seen == 0)
            continue;
        size_t count = graph_moves(graph, learner->policy, node, roll, moves);
        visits += seen;
        total +=
            seen *
            (count
                 ? learner
                       ->estimates[graph_node_after(
                           graph, game, node, moves[best_move(learner, node, slot, moves, count)])]
                       .mean
                 : (double)game->scores[game->kind->outcome(game, graph->position[node])]);
    }
    if (visits > 0)
        learner->estimates[node] = (struct estimate){total / visits, visits, true};
}

static struct lesson take(struct learner *base, const struct counts *counts) {
    struct table_learner *learner = (struct table_learner *)base;
    const struct graph *graph = learner->graph;
    size_t keys = graph_keys(graph, learner->settings.credit);
    const wide_t *tallies = counts->value + counts->size - 2 * keys;
    for (size_t key = 0; key < keys; key++)
        if (learner->rolls_seen)
            learner->rolls_seen[key] += (uint64_t)tallies[2 * key];
        else if (tallies[2 * key])
            revise(&learner->estimates[key], tallies + 2 * key, learner->rounds == 0);

    uint64_t changed = 0;
    move_t *moves = game_new_moves(learner->game);
    for (uint32_t node = graph->nodes; learner->rolls_seen && node-- > graph->outcomes;)
        back_up(learner, node, moves);
    for (uint32_t node = graph->outcomes; node < graph->nodes; node++)
        for (unsigned roll = 0; roll < graph->rolls && learns_at(learner, graph->position[node]);
             roll++) {
            size_t slot = (size_t)node * graph->rolls + roll,
                   count = graph_moves(graph, learner->policy, node, roll, moves);
            if (count < 2)
                continue;
            uint16_t greedy = (uint16_t)(best_move(learner, node, slot, moves, count) + 1);
            changed += greedy != learner->greedy[slot];
            learner->greedy[slot] = greedy;
        }
    free(moves);
    learner->rounds++;
    return (struct lesson){changed, NAN, NAN};
}

static struct lineup trained(const struct learner *base) {
    const struct table_learner *learner = (const struct table_learner *)base;
    const struct graph *graph = learner->graph;
    struct move_table *table = move_table_create(learner->game);
    move_t *moves = game_new_moves(learner->game);
    for (uint32_t node = graph->outcomes; node < graph->nodes; node++) {
        const struct rolls *rolls = &learner->game->rolls[graph->one_die[node]];
        move_table_add_position(table, game_index(learner->game, graph->position[node]),
                                !graph->one_die[node] &&
                                    game_offers_one_die(learner->game, graph->position[node]));
        for (unsigned roll = 0; roll < graph->rolls; roll++) {
            uint16_t greedy = learner->greedy[(size_t)node * graph->rolls + roll];
            if (greedy && graph_moves(graph, learner->policy, node, roll, moves) >= greedy)
                move_table_add_move(table,
                                    move_key(learner->game, &rolls->item[roll], moves[greedy - 1]));
        }
    }
    free(moves);
    move_table_finish(table);
    struct lineup lineup = lineup_trained(&learner->lineup, table);
    move_table_release(table);
    return lineup;
}

struct learner *table_learner_create(struct cache *cache, const struct rules *rules,
                                     const struct lineup *lineup) {
    struct table_learner *learner = NEW(struct table_learner);
    *learner = (struct table_learner){{propose, take, trained, destroy},
                                      cache,
                                      game_create(rules),
                                      *lineup,
                                      *lineup_learning(lineup),
                                      .policy = policy_hold(cache, rules, lineup),
                                      .graph = graph_hold(cache, rules, lineup)};
    learner->greedy = NEW_ARRAY(uint16_t, graph_slots(learner->graph));
    bool by_roll = learner->settings.credit == CREDIT_ROLL;
    learner->estimates =
        NEW_ARRAY(struct estimate,
                  graph_keys(learner->graph, by_roll ? CREDIT_POSITION : learner->settings.credit));
    learner->rolls_seen = by_roll ? NEW_ARRAY(uint64_t, graph_slots(learner->graph)) : NULL;
    return &learner->base;
}
