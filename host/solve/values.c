#include "solve/values.h"

#include "base/memory.h"

#include <math.h>

/* A position's value depends only on positions with fewer bits, and is summed in one order. So
 * blocks whose high bits are equally many can be solved at once, with the same result on any number
 * of threads. */
enum { BLOCK_BITS = 10 };

struct solver {
    const struct game *game;
    struct goal goal;
    struct values values;
    struct move_lists *legal; /* NULL to ask the rules. */
};

static double final_loss(const struct solver *solver, position_t position) {
    const struct game *game = solver->game;
    double gain = solver->goal.payoff(game, solver->goal.seat, game->kind->outcome(game, position));
    return solver->goal.seat ? gain : -gain;
}

static double loss_of_rolls(const struct solver *solver, position_t position,
                            const struct rolls *rolls, move_t *moves) {
    const struct game *game = solver->game;
    const double *loss = solver->values.loss;
    unsigned seat = game->kind->seat(position);
    const struct player *player = solver->goal.seats[seat].player;
    bool follows = player && !solver->goal.seats[seat].chooses;
    double expected = 0, at_end = final_loss(solver, position), sign = seat ? -1 : 1;
    EACH_ROLL(roll, rolls) {
        size_t count = player ? player_moves_quickly(player, game, position, roll, moves)
                       : solver->legal
                           ? move_lists_best(solver->legal, position, roll->total, moves)
                           : game->kind->moves(game, position, roll, moves);
        double sum = 0, least = INFINITY;
        for (size_t i = 0; i < count; i++) {
            double after = loss[position ^ moves[i]];
            sum += after;
            least = sign * after < least ? sign * after : least;
        }
        expected += roll->chance * (!count ? at_end : follows ? sum / (double)count : sign * least);
    }
    return expected;
}

static void solve_position(const struct solver *solver, position_t position, move_t *moves) {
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
}

static void solve_block(const struct solver *solver, position_t first, position_t root) {
    const struct game *game = solver->game;
    move_t *moves = game_new_moves(game);
    for (position_t position = first; position < first + (1 << BLOCK_BITS) && position <= root;
         position++)
        if (!(position & ~root) && game->kind->can_follow(game, position, root))
            solve_position(solver, position, moves);
    free(moves);
}

/* Returns false if it broke off for the effort to be saved. */
static bool solve_layer(const struct solver *solver, position_t root, unsigned layer,
                        bool *is_solved, const struct effort *effort) {
    position_t last = root >> BLOCK_BITS;
    atomic_bool is_due = false;
    atomic_uint solved = 0;
    for (position_t block = 0; block <= last; block++)
        solved += is_solved[block];
#pragma omp parallel for schedule(dynamic) if (game_is_slow_to_solve(solver->game))
    for (position_t block = 0; block <= last; block++) {
        if (count_bits(block) != layer || block & ~last || is_solved[block] || is_due)
            continue;
        solve_block(solver, block << BLOCK_BITS, root);
        is_solved[block] = true;
        if (effort_is_due(effort, ldexp(++solved, -(int)count_bits(last))))
            is_due = true;
    }
    return !is_due;
}

struct values values_solve(const struct game *game, struct goal goal, position_t root) {
    struct solver solver = {game,
                            goal,
                            {NEW_ARRAY(double, game->positions), NEW_ARRAY(bool, game->positions)},
                            game->kind->has_chips ? move_lists_create(game, NULL) : NULL};
    position_t last = root >> BLOCK_BITS;
    bool *is_solved = NEW_ARRAY(bool, last + 1), is_slow = game_is_slow_to_solve(game);
    struct effort effort = {is_slow ? goal.notes : NULL, goal.key,
                            .arrays = {{is_solved, last + 1},
                                       {solver.values.loss, game->positions * sizeof(double)},
                                       {solver.values.declines_one_die, game->positions}}};
    effort_begin(&effort);
    bool is_new = !is_solved[last];
    for (unsigned layer = 0; layer <= count_bits(last);)
        if (solve_layer(&solver, root, layer, is_solved, &effort))
            layer++;
        else
            effort_save(&effort);
    if (is_new) /* The policy may be wanted again after the cache has dropped it. */
        effort_save(&effort);
    effort_end(&effort);
    free(is_solved);
    move_lists_destroy(solver.legal);
    return solver.values;
}

double values_of_rolling(const struct game *game, const struct values *values, payoff_of *payoff,
                         position_t position, const struct rolls *rolls) {
    move_t *moves = game_new_moves(game);
    double expected = loss_of_rolls(&(struct solver){game, BEST_PLAY(payoff), *values, NULL},
                                    position, rolls, moves);
    free(moves);
    return expected;
}
