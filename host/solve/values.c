#include "solve/values.h"

#include "base/memory.h"

#include <math.h>

struct solver {
    const struct game *game;
    struct goal goal;
    struct values values;
    bool *solved;  /* NULL if every position already is. */
    move_t *moves; /* Room for a list at each depth. */
};

static double final_loss(const struct solver *solver, position_t position) {
    const struct game *game = solver->game;
    double gain = solver->goal.payoff(game, solver->goal.seat, game->kind->outcome(game, position));
    return solver->goal.seat ? gain : -gain;
}

static void solve(struct solver *solver, position_t position, move_t *moves);

static double loss_of_roll(struct solver *solver, position_t position, const struct roll *roll,
                           move_t *moves) {
    const struct game *game = solver->game;
    unsigned seat = game->kind->seat(position);
    const struct player *player = solver->goal.seats[seat].player;
    size_t count = game->kind->moves(game, position, roll, moves);
    if (!count)
        return final_loss(solver, position);
    for (size_t i = 0; solver->solved && i < count; i++)
        if (!solver->solved[position ^ moves[i]])
            solve(solver, position ^ moves[i], moves + count);
    if (player)
        count = player_moves(player, game, position, roll, moves);

    double sum = 0, best = solver->values.loss[position ^ moves[0]];
    for (size_t i = 0; i < count; i++) {
        double loss = solver->values.loss[position ^ moves[i]];
        sum += loss;
        best = (seat ? loss > best : loss < best) ? loss : best;
    }
    return player && !solver->goal.seats[seat].chooses ? sum / (double)count : best;
}

static double loss_of_rolls(struct solver *solver, position_t position, const struct rolls *rolls,
                            move_t *moves) {
    double loss = 0;
    EACH_ROLL(roll, rolls) {
        loss += roll->chance * loss_of_roll(solver, position, roll, moves);
    }
    return loss;
}

static void solve(struct solver *solver, position_t position, move_t *moves) {
    const struct game *game = solver->game;
    bool offered = game_offers_one_die(game, position);
    double loss = loss_of_rolls(solver, position, &game->rolls[offered], moves);
    if (offered && game->rules.one_die.optional) {
        const struct player *player = solver->goal.seats[game->kind->seat(position)].player;
        double with_all = loss_of_rolls(solver, position, &game->rolls[false], moves);
        bool declines = player ? !player_rolls_one_die(player, game, position)
                               : with_all < loss - fabs(loss) * VALUES_TOLERANCE;
        solver->values.declines_one_die[position] = declines;
        loss = declines ? with_all : loss;
    }
    solver->values.loss[position] = loss;
    solver->solved[position] = true;
}

struct values values_solve(const struct game *game, struct goal goal, position_t root) {
    struct solver solver = {
        .game = game,
        .goal = goal,
        .values = {NEW_ARRAY(double, game->positions), NEW_ARRAY(bool, game->positions)},
        .solved = NEW_ARRAY(bool, game->positions),
        .moves = NEW_ARRAY(move_t, game->max_moves * game->max_steps),
    };
    solve(&solver, root, solver.moves);
    free(solver.solved);
    free(solver.moves);
    return solver.values;
}

double values_of_rolling(const struct game *game, const struct values *values, payoff_of *payoff,
                         position_t position, const struct rolls *rolls) {
    struct solver solver = {game, BEST_PLAY(payoff), *values, NULL, game_new_moves(game)};
    double expected = loss_of_rolls(&solver, position, rolls, solver.moves);
    free(solver.moves);
    return expected;
}
