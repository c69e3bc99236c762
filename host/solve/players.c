#include "solve/players.h"

#include "base/memory.h"
#include "solve/values.h"

static bool exploits(const struct strategy *strategy) {
    return strategy->method == METHOD_SOLVED && strategy->aim == AIM_EXPLOIT;
}

static struct player make_player(const struct game *game, const struct strategy *strategy,
                                 unsigned seat, const struct move_table *learned) {
    struct player player = {.strategy = *strategy};
    if (strategy->method == METHOD_SAVED) {
        player.table = strategy->saved[seat]->table;
    } else if (strategy->method == METHOD_LEARNED) {
        player.table = learned;
        if (!learned)
            player.strategy = *strategy_builtin(game->kind, "random");
    } else if (strategy->method == METHOD_SOLVED) {
        enum loss loss = strategy->aim == AIM_WORST_SCORE ? LOSS_MINUS_SCORE
                         : strategy->aim == AIM_CLEAR     ? LOSS_MINUS_LOWEST
                                                          : LOSS_SCORE;
        player.values = values_solve(game, GOAL_BEST_PLAY(loss), game->start);
    }
    return player;
}

/* Turns a perfect player into one that picks, among its moves, those most likely to win. */
static void exploit_opponent(struct policy *policy, unsigned seat) {
    struct player *player = &policy->players[seat], *perfect = NEW(struct player);
    *perfect = *player;
    perfect->strategy.ties = TIES_RANDOM;
    struct goal goal = {.loss = seat ? LOSS_HIGHEST : LOSS_MINUS_LOWEST};
    goal.seats[seat].conduct = CONDUCT_OPTIMISE;
    goal.seats[seat].player = perfect;
    goal.seats[!seat].player = &policy->players[!seat];
    player->values = values_solve(policy->game, goal, policy->game->start);
    player->within = perfect;
}

struct policy *players_seat(const struct game *game, const struct strategy *strategies,
                            const struct move_table *learned) {
    struct policy *policy = NEW(struct policy);
    policy->game = game;
    for (unsigned seat = 0; seat < game->kind->seats; seat++)
        policy->players[seat] = make_player(game, &strategies[seat], seat, learned);
    for (unsigned seat = 0; game->kind->seats == 2 && seat < 2; seat++) {
        const struct strategy *opponent = &strategies[!seat];
        bool is_training = opponent->method == METHOD_LEARNED && !learned;
        if (exploits(&strategies[seat]) && !exploits(opponent) && !is_training)
            exploit_opponent(policy, seat);
    }
    return policy;
}

double players_best_response(const struct policy *training, const struct strategy *strategies) {
    const struct game *game = training->game;
    struct goal goal = GOAL_BEST_PLAY(LOSS_SCORE);
    for (unsigned seat = 0; seat < game->kind->seats; seat++)
        if (strategies[seat].method != METHOD_LEARNED) {
            goal.seats[seat].conduct = CONDUCT_FOLLOW;
            goal.seats[seat].player = &training->players[seat];
        }
    struct values values = values_solve(game, goal, game->start);
    double best = values.loss[game->start];
    values_free(&values);
    return best;
}
