/* Builds the tables of a graph without its edges. They take at most one bit for each legal move,
 * where an edge would take 32. */
#include "engine/sim/table_buffer.h"

#include "base/memory.h"
#include "base/thread.h"
#include "model/game/chips.h"

/* A growing bit array, for the `marks` of struct edgeless_form. It starts zeroed. A board with
 * tables has fewer than 2^32 legal moves in all, so 32 bits can count them. */
struct marks {
    uint64_t *words;
    size_t capacity;
    uint32_t count;
};

static void add_mark(struct marks *marks, bool is_set) {
    size_t word = marks->count / 64;
    if (marks->count % 64 == 0) {
        RESERVE(marks->words, marks->capacity, word + 1);
        marks->words[word] = 0;
    }
    marks->words[word] |= (uint64_t)is_set << marks->count++ % 64;
}

static void add_marks(struct table_buffer *buffer, struct automaton *automaton,
                      const struct policy *policy, const struct graph *graph) {
    const struct game *game = policy->game;
    uint32_t *first = buffer_add(buffer, (graph_slots(graph) + 1) * sizeof *first,
                                 &automaton->edgeless.first_marks);
    move_t *legal = game_new_moves(game);
    move_t *picked = game_new_moves(game);
    struct player anyone = {*strategy_builtin(game->kind, "random"),
                            .lists = policy->players->lists};
    struct marks marks = {0};
    add_mark(&marks, false); /* So that the table is never empty. */

    size_t slot = (size_t)graph->outcomes * graph->rolls;
    for (uint32_t node = graph->outcomes; node < graph->nodes; node++)
        for (unsigned roll = 0; roll < graph->rolls; roll++) {
            size_t count = graph_moves(graph, policy, node, roll, picked);
            first[slot++] = marks.count;
            const struct roll *rolled =
                count ? &game->rolls[graph->one_die[node]].item[roll] : NULL;
            if (rolled && anyone.lists)
                player_moves_quickly(&anyone, game, graph->position[node], rolled, legal);
            else if (rolled)
                chips_moves_listed(game, graph->position[node], rolled, legal);
            for (size_t i = 0, found = 0; found < count; i++) {
                bool is_picked = legal[i] == picked[found];
                add_mark(&marks, is_picked);
                found += is_picked;
            }
        }

    first[slot] = marks.count;
    buffer_add_copy(buffer, marks.words, (marks.count + 63) / 64 * sizeof *marks.words,
                    &automaton->edgeless.marks);
    free(marks.words);
    free(picked);
    free(legal);
}

struct automaton buffer_add_edgeless(struct table_buffer *buffer, const struct policy *policy,
                                     const struct move_lists *found, const struct graph *graph,
                                     bool trains, const uint16_t *own_moves) {
    const struct game *game = policy->game;
    struct automaton automaton = {
        .form = FORM_EDGELESS, .terminals = graph->outcomes, .columns = graph->rolls};
    buffer_add_moves(buffer, &automaton, game, found, NULL);
    buffer_add_copy(buffer, graph->position, graph->nodes * sizeof *graph->position,
                    &automaton.edgeless.positions);
    buffer_add_copy(buffer, graph->node_of, game->positions * sizeof *graph->node_of,
                    &automaton.edgeless.nodes);

    uint16_t *outcomes =
        buffer_add(buffer, graph->nodes * sizeof *outcomes, &automaton.edgeless.node_outcomes);
#pragma omp parallel for num_threads(team_size(game->is_slow_to_solve))
    for (uint32_t node = graph->outcomes; node < graph->nodes; node++)
        outcomes[node] = (uint16_t)game->kind->outcome(game, graph->position[node]);
    if (game->rules.one_die.when != ONE_DIE_NEVER)
        buffer_add_one_die(buffer, &automaton, graph);
    if (!trains || game->rules.allow_reads_position)
        add_marks(buffer, &automaton, policy, graph);
    if (own_moves)
        buffer_add_copy(buffer, own_moves, graph_slots(graph) * sizeof *own_moves,
                        &automaton.edgeless.own_moves);
    return automaton;
}
