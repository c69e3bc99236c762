#include "policy/policy.h"

#include "base/memory.h"
#include "base/system.h"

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
        free(player->picked);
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
        return move_table_has_move(player->table, at->index, move_key(game, at->roll, move));
    }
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
        double rating = rate(player, game, &at, moves[i]), slack = fabs(best) * tolerance;
        if (rating > best + slack) {
            best = rating;
            count = 0;
        }
        if (rating >= best - slack)
            moves[count++] = moves[i];
    }
    return count;
}

/* Each entry of `prefer` breaks the ties that those before it leave. */
static size_t keep_preferred(const struct strategy *strategy, const struct situation *situation,
                             move_t *moves, size_t count) {
    enum { AT_ONCE = 64 };
    for (unsigned entry = 0; entry < strategy->preferences && count > 1; entry++) {
        double best = 0, ratings[AT_ONCE];
        size_t kept = 0;
        for (size_t i = 0; i < count; i++) {
            if (i % AT_ONCE == 0)
                strategy_rate(strategy, entry, situation, moves + i,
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
    size_t count = player->strategy.has_formulas
                       ? keep_preferred(&player->strategy,
                                        &(struct situation){game, position, roll,
                                                            .survival = player->survival},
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
    _Atomic uint32_t *picked =
        player->picked ? &player->picked[position * player->lists->ids + roll->total] : NULL;
    uint32_t known = picked ? atomic_load_explicit(picked, memory_order_relaxed) : 0;
    if (known)
        return (*moves = known - 1) != 0;
    size_t count = move_lists_best(player->lists, position, roll->total, moves);
    if (player->strategy.method != METHOD_RANKED && count > 1)
        count = keep_best(player, game, position, roll, moves, count);
    if (picked)
        atomic_store_explicit(picked, count ? (uint32_t)*moves + 1 : 1, memory_order_relaxed);
    return count;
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
        return !player->table->rows[game_index(game, position)].declines_one_die;
    if (player->values.declines_one_die)
        return !player->values.declines_one_die[game_index(game, position)];
    return !(is_optional && strategy->one_die == ONE_DIE_DECLINED);
}

static double chance_of_a_move(const struct player *player, const struct game *game,
                               position_t position, move_t *moves) {
    const struct rolls *rolls = &game->rolls[player_rolls_one_die(player, game, position)];
    double chance = 0;
    EACH_ROLL(roll, rolls)
        chance += player_moves_quickly(player, game, position, roll, moves) ? roll->chance : 0;
    return position ? chance : 1;
}

double *survival_create(const struct strategy *strategy, const struct game *game) {
    bool is_read = false;
    for (unsigned entry = 0; entry < strategy->preferences; entry++)
        is_read |= strategy->formulas[entry] && strategy->formulas[entry]->reads_survival;
    if (!is_read)
        return NULL;
    struct player first = {.strategy = {.method = METHOD_RANKED, .one_die = strategy->one_die}};
    double *survival = NEW_ARRAY(double, game->positions);
    first.lists = game->board.is_plain ? move_lists_create(game, &first.strategy) : NULL;
#pragma omp parallel num_threads(system_threads()) if (game->is_slow_to_solve)
    {
        move_t *moves = game_new_moves(game);
#pragma omp for schedule(dynamic, 1024)
        for (size_t index = 0; index < game->positions; index++)
            if (game->kind->can_follow(game, game_position(game, index), game->start))
                survival[index] = chance_of_a_move(&first, game, game_position(game, index), moves);
        free(moves);
    }
    move_lists_destroy(first.lists);
    return survival;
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

bool *policy_reach(const struct policy *policy, unsigned following) {
    const struct game *game = policy->game;
    bool *reached = NEW_ARRAY(bool, game->positions);
    move_t *moves = game_new_moves(game);
    reached[game->positions - 1] = true;
    for (size_t index = game->positions; index--;) {
        if (!reached[index])
            continue;
        position_t position = game_position(game, index);
        if (following >> game->kind->seat(position) & 1) {
            reach_from(policy, position, true, policy_rolls(policy, position), moves, reached);
            continue;
        }
        bool offered = game_offers_one_die(game, position);
        reach_from(policy, position, false, &game->rolls[offered], moves, reached);
        if (offered && game->rules.one_die.optional)
            reach_from(policy, position, false, &game->rolls[false], moves, reached);
    }
    free(moves);
    return reached;
}
