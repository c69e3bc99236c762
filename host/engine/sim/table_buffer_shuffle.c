/* The tables for random play by byte shuffles. kernels/cpu/shuffle.cl explains the method. */
#include "engine/sim/table_buffer.h"

#include "base/memory.h"

enum { ENTRIES = 16 }; /* The entries in one table, which is repeated to fill the widest vector. */

static bool can_shuffle(const struct policy *policy, enum credit credit) {
    const struct game *game = policy->game;
    if (!game->board.is_plain || !strategy_picks_any_move(&policy->players->strategy))
        return false;
    bool has_simple_rules =
        game->rules.one_die.when == ONE_DIE_NEVER && game->rules.scoring != SCORE_DIGITS;
    bool lists_fit = game->rolls[false].count <= ENTRIES && game->max_moves <= MAX_SHUFFLE_LENGTH;
    bool can_credit = credit == CREDIT_NONE || credit == CREDIT_POSITION;
    return has_simple_rules && lists_fit && can_credit && game->movable < SHUFFLE_POSITIONS &&
           game->kind->outcome(game, game->movable) <= UINT8_MAX;
}

static void set_entry(uint8_t *tables, size_t table, size_t entry, uint64_t value) {
    for (size_t at = entry; at < SHUFFLE_TABLE_BYTES; at += ENTRIES)
        tables[table * SHUFFLE_TABLE_BYTES + at] = (uint8_t)value;
}

static void add_moves(uint8_t *tables, struct automaton *automaton, const struct game *game) {
    move_t *moves = game_new_moves(game);
    const struct rolls *rolls = &game->rolls[false];
    for (size_t roll = 0; roll < rolls->count; roll++) {
        size_t count = game->kind->moves(game, game->start, &rolls->item[roll], moves);
        set_entry(tables, SHUFFLE_PADDING, roll, automaton->shuffles.length - count);
        for (uint32_t move_index = 0; move_index < automaton->shuffles.length; move_index++) {
            move_t move = move_index < count ? moves[move_index] : UINT8_MAX;
            set_entry(tables, SHUFFLE_MOVES + 2 * move_index, roll, move);
            set_entry(tables, SHUFFLE_MOVES + 2 * move_index + 1, roll, move >> 8);
            if (move >> 8 && move_index >= automaton->shuffles.high_length)
                automaton->shuffles.high_length = move_index + 1;
        }
    }
    free(moves);
}

void buffer_add_shuffles(struct table_buffer *buffer, struct automaton *automaton,
                         const struct policy *policy, const struct graph *graph,
                         enum credit credit) {
    const struct game *game = policy->game;
    if (!can_shuffle(policy, credit))
        return;
    automaton->shuffles.length = (uint32_t)game->max_moves;
    uint8_t *tables =
        buffer_add(buffer, (SHUFFLE_MOVES + 2 * game->max_moves) * SHUFFLE_TABLE_BYTES,
                   &automaton->shuffles.tables);
    add_moves(tables, automaton, game);
    for (unsigned four = 0; four < SHUFFLE_PADDING; four++)
        for (position_t chips = 0; chips < ENTRIES; chips++)
            set_entry(tables, SHUFFLE_WORTH + four, chips,
                      game->kind->outcome(game, chips << 4 * four & game->start));
    automaton->shuffles.positions = 2U << highest_bit(game->movable | 1);

    uint32_t *node_of = buffer_add(buffer, automaton->shuffles.positions * sizeof *node_of,
                                   &automaton->shuffles.nodes);
    for (position_t shut = 0; shut < automaton->shuffles.positions; shut++)
        node_of[shut] = graph->node_of[game->start & ~shut];
}
