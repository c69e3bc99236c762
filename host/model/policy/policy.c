#include "model/policy/policy.h"

#include "base/memory.h"
#include "base/thread.h"

void values_free(struct values *values) {
    free(values->loss);
    free(values->declines_one_die);
    *values = (struct values){0};
}

void policy_destroy(struct policy *policy) {
    if (!policy)
        return;
    for (unsigned seat = 0; seat < MAX_SEATS; seat++) {
        struct player *player = &policy->players[seat];
        values_free(&player->values);
        move_table_release(player->table);
        move_lists_destroy(player->lists);
        strategy_release_formulas(&player->strategy);
        free(player->survival);
        if (player->picks) {
            lock_destroy(player->picks->lock);
            free(player->picks->words);
        }
        free(player->picks);
        if (player->within)
            values_free(&player->within->values);
        free(player->within);
    }
    game_destroy(policy->game);
    free(policy);
}

/* The situation in which moves are rated. `sign` turns seat 0's loss into the mover's gain. */
struct rating_context {
    position_t position;
    uint32_t index;
    const struct roll *roll;
    double sign;
};

static inline double rate(const struct player *player, const struct game *game,
                          const struct rating_context *at, move_t move) {
    switch (player->strategy.method) {
    case METHOD_RANKED:
        return strategy_rank(&player->strategy, game, move);
    case METHOD_RULE:
        return player->strategy.rule(game, at->position, move);
    case METHOD_SOLVED:
        return player->values.loss[at->index - game_index(game, move)] * at->sign;
    default:
        break;
    }

    const struct move_table *table = player->table;
    if (!table->loss)
        return move_table_has_move(table, at->index, move_key(game, at->roll, move));
    double loss = table->flags[at->index] ? table->loss[at->index - game_index(game, move)] : 0;
    return loss == UNKNOWN_LOSS ? -UNKNOWN_LOSS : loss * at->sign;
}

static size_t keep_best_rated(const struct player *player, const struct game *game,
                              position_t position, const struct roll *roll, move_t *moves,
                              size_t legal) {
    double tolerance = player->strategy.method == METHOD_SOLVED ? VALUES_TOLERANCE : 0;
    struct rating_context at = {position, game_index(game, position), roll,
                                game->kind->seat(position) ? 1 : -1};
    double best = rate(player, game, &at, moves[0]);
    size_t count = 1;
    for (size_t i = 1; i < legal; i++) {
        double rating = rate(player, game, &at, moves[i]);
        double slack = fabs(best) * tolerance;
        if (rating > best + slack) {
            best = rating;
            count = 0;
        }
        if (rating >= best - slack)
            moves[count++] = moves[i];
    }
    return count;
}

void player_rate(const struct player *player, unsigned entry, const struct situation *situation,
                 const move_t *moves, size_t count, double *ratings) {
    if (entry || !player->values.loss) {
        strategy_rate(&player->strategy, entry, situation, moves, count, ratings);
        return;
    }
    const struct game *game = situation->game;
    for (size_t i = 0; i < count; i++) {
        position_t position = situation->positions ? situation->positions[i] : situation->position;
        ratings[i] = -player->values.loss[game_index(game, position) - game_index(game, moves[i])];
    }
}

/* Each entry of `prefer` breaks the ties that those before it leave. */
static size_t keep_preferred(const struct player *player, const struct situation *situation,
                             move_t *moves, size_t count) {
    enum { AT_ONCE = 64 };
    const struct strategy *strategy = &player->strategy;
    for (unsigned entry = 0; entry < strategy->preferences && count > 1; entry++) {
        double best = 0;
        double ratings[AT_ONCE];
        size_t kept = 0;
        for (size_t i = 0; i < count; i++) {
            if (i % AT_ONCE == 0)
                player_rate(player, entry, situation, moves + i,
                            count - i < AT_ONCE ? count - i : AT_ONCE, ratings);
            double rating = ratings[i % AT_ONCE];
            if (!i || rating > best) {
                best = rating;
                kept = 0;
            }
            if (!i || rating == best)
                moves[kept++] = moves[i];
        }
        count = kept;
    }
    return count;
}

static size_t keep_best(const struct player *player, const struct game *game, position_t position,
                        const struct roll *roll, move_t *moves, size_t legal) {
    if (legal < 2)
        return legal;
    size_t count =
        player->strategy.has_formulas
            ? keep_preferred(
                  player, &(struct situation){game, position, roll, .survival = player->survival},
                  moves, legal)
            : keep_best_rated(player, game, position, roll, moves, legal);
    if (player->strategy.ties == TIES_LOW)
        moves[0] = moves[count - 1];
    return player->strategy.ties == TIES_RANDOM ? count : 1;
}

static size_t player_moves(const struct player *player, const struct game *game,
                           position_t position, const struct roll *roll, move_t *moves) {
    size_t legal = player->within ? player_moves(player->within, game, position, roll, moves)
                                  : game->kind->moves(game, position, roll, moves);
    return keep_best(player, game, position, roll, moves, legal);
}

size_t player_moves_quickly(const struct player *player, const struct game *game,
                            position_t position, const struct roll *roll, move_t *moves) {
    if (!player->lists)
        return player_moves(player, game, position, roll, moves);
    const uint32_t *words = player_packed_picks(player);
    if (words)
        return (*moves = picks_move(player->picks, words, position, roll->total)) != 0;
    size_t count = move_lists_best(player->lists, position, roll->total, moves);
    return player->strategy.method == METHOD_RANKED
               ? count
               : keep_best(player, game, position, roll, moves, count);
}

bool player_rolls_one_die(const struct player *player, const struct game *game,
                          position_t position) {
    if (!game_offers_one_die(game, position))
        return false;
    const struct strategy *strategy = &player->strategy;
    bool is_optional = game->rules.one_die.optional;
    if (is_optional && strategy->one_die == ONE_DIE_IF_LOW)
        return game_sum(game, game_uncovered(game, position)) <=
               strategy_one_die_limit(strategy, &game->rules);
    if (player->table)
        return !(player->table->flags[game_index(game, position)] & TABLE_DECLINES_ONE_DIE);
    if (player->values.declines_one_die)
        return !player->values.declines_one_die[game_index(game, position)];
    return !(is_optional && strategy->one_die == ONE_DIE_DECLINED);
}

static const struct player *player_at(const struct policy *policy, position_t position) {
    return &policy->players[policy->game->kind->seat(position)];
}

size_t policy_moves(const struct policy *policy, position_t position, const struct roll *roll,
                    move_t *moves) {
    return player_moves(player_at(policy, position), policy->game, position, roll, moves);
}

size_t policy_moves_quickly(const struct policy *policy, position_t position,
                            const struct roll *roll, move_t *moves) {
    return player_moves_quickly(player_at(policy, position), policy->game, position, roll, moves);
}

bool policy_rolls_one_die(const struct policy *policy, position_t position) {
    return player_rolls_one_die(player_at(policy, position), policy->game, position);
}

const struct rolls *policy_rolls(const struct policy *policy, position_t position) {
    return &policy->game->rolls[policy_rolls_one_die(policy, position)];
}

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
