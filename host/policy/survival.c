#include "policy/survival.h"

#include "base/memory.h"
#include "base/system.h"
#include "policy/policy.h"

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
    struct player first = {
        .strategy = {.method = METHOD_RANKED, .declines_one_die = strategy->declines_one_die}};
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
