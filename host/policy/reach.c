#include "policy/reach.h"

#include "base/memory.h"

static void reach_from(const struct policy *policy, position_t position, bool follows,
                       const struct rolls *rolls, move_t *moves, bool *reached) {
    const struct game *game = policy->game;
    EACH_ROLL(roll, rolls) {
        size_t count = follows ? policy_moves_quickly(policy, position, roll, moves)
                               : game->kind->moves(game, position, roll, moves);
        while (count)
            reached[game_index(game, position) - game_index(game, moves[--count])] = true;
    }
}

/* Writes the sets of dice that may be rolled in a position, and returns how many they are. */
static unsigned list_dice(const struct policy *policy, bool follows, position_t position,
                          const struct rolls *dice[2]) {
    const struct game *game = policy->game;
    bool offered = game_offers_one_die(game, position);
    dice[0] = follows ? policy_rolls(policy, position) : &game->rolls[offered];
    dice[1] = &game->rolls[false];
    return !follows && offered && game->rules.one_die.optional ? 2 : 1;
}

static void reach_forwards(const struct policy *policy, unsigned following, bool *reached) {
    const struct game *game = policy->game;
    move_t *moves = game_new_moves(game);
    for (size_t index = game->positions; index--;) {
        if (!reached[index])
            continue;
        position_t position = game_position(game, index);
        bool follows = following >> game->kind->seat(position) & 1;
        const struct rolls *dice[2];
        for (unsigned i = list_dice(policy, follows, position, dice); i--;)
            reach_from(policy, position, follows, dice[i], moves, reached);
    }
    free(moves);
}

static bool can_roll(const struct policy *policy, bool follows, position_t position,
                     unsigned total) {
    const struct rolls *dice[2];
    for (unsigned i = list_dice(policy, follows, position, dice); i--;) {
        unsigned index = total - dice[i]->item->total;
        if (index < dice[i]->count && dice[i]->item[index].chance > 0)
            return true;
    }
    return false;
}

/* Whether some move of the shut chips leads here from a position that is reached. */
static bool has_way_in(const struct policy *policy, bool follows, const struct move_lists *lists,
                       position_t position, const bool *reached) {
    const struct game *game = policy->game;
    for (unsigned total = lists->ids; --total >= game_lowest_total(game);)
        for (size_t chunk = lists->first_chunk[total]; chunk < lists->first_chunk[total + 1];
             chunk++)
            for (uint64_t shut = move_lists_legal(lists, chunk, game->start ^ position); shut;
                 shut &= shut - 1) {
                position_t before =
                    position | lists->moves[chunk * CHUNK_MOVES + (unsigned)__builtin_ctzll(shut)];
                if (reached[before] && can_roll(policy, follows, before, total))
                    return true;
            }
    return false;
}

/* Where every move is made, a position has many ways out, but the first way in that is tried nearly
 * always settles it. The board must be plain. */
static void reach_backwards(const struct policy *policy, bool follows, bool *reached) {
    const struct game *game = policy->game;
    struct move_lists *lists = move_lists_create(game, NULL);
    position_t fixed = game->start & ~game->movable;
    for (position_t open = game->movable; open--;)
        reached[fixed | open] = has_way_in(policy, follows, lists, fixed | open, reached);
    move_lists_destroy(lists);
}

bool *policy_reach(const struct policy *policy, unsigned following) {
    const struct game *game = policy->game;
    bool *reached = NEW_ARRAY(bool, game->positions);
    reached[game->positions - 1] = true;
    if (game->board.is_plain && (!following || strategy_picks_any_move(&policy->players->strategy)))
        reach_backwards(policy, following, reached);
    else
        reach_forwards(policy, following, reached);
    return reached;
}
